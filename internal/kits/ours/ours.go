// Package ours holds what the kits of Seatrial's own operator share.
package ours

import (
	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/driver/inprocess"
	"github.com/seatrial/seatrial/internal/kube/manifests"
	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/config"
)

// Manifests returns the generated CRDs, role and webhooks of a family.
func Manifests(family string) manifests.Loader { return manifests.Embedded(config.FS, family) }

// Options runs the operator in a scenario's environment.
func Options(env inprocess.Environment) operator.Options {
	return operator.Options{Clock: env.Clock, Jitter: env.Jitter, Transport: env.Transport, WatchFilter: env.WatchFilter}
}

// Stateless returns the inprocess.Family.New of controllers that need nothing of a scenario but its environment.
func Stateless(setup inprocess.SetupFunc) func(*fakecloud.Cloud, cloud.Fake) inprocess.Controllers {
	return func(*fakecloud.Cloud, cloud.Fake) inprocess.Controllers { return setup }
}
