// Package kits lists the kits of Seatrial's own operator. Each is a subpackage.
package kits

import (
	"github.com/seatrial/seatrial/internal/capture"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits/clusterstack"
	"github.com/seatrial/seatrial/internal/kits/corecluster"
	"github.com/seatrial/seatrial/internal/kits/linode"
	"github.com/seatrial/seatrial/internal/kits/shootstatus"
	"github.com/seatrial/seatrial/internal/kits/stackit"
	"github.com/seatrial/seatrial/internal/script"
)

// All returns every kit. The first has the default cloud.
func All() []kit.Kit {
	return []kit.Kit{stackit.Kit(), linode.Kit(), corecluster.Kit(), shootstatus.Kit(), clusterstack.Kit()}
}

// Families returns the name of each kit's family.
func Families() (names []string) {
	for _, k := range All() {
		names = append(names, k.Family.Name)
	}
	return names
}

// Subject returns our operator, with all its clouds.
func Subject() script.Subject {
	subject := kit.InProcess(All()...)
	subject.MakesObjects = true
	return subject
}

// Inferrers returns how to tell what was in each cloud from a dump of our objects, by the cloud's name.
func Inferrers() map[string]capture.Inferrer {
	return map[string]capture.Inferrer{stackit.Kit().Cloud.Name: stackit.Inventory, linode.Kit().Cloud.Name: linode.Inventory}
}
