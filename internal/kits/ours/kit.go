// Package ours holds what the kits of Seatrial's own operator share.
package ours

import (
	"io/fs"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/config"
)

// Config returns the generated CRDs and role of a family.
func Config(family string) fs.FS {
	files, _ := fs.Sub(config.FS, family) // It fails only for a name that is no path.
	return files
}

// Options runs the operator in a scenario's environment.
func Options(env world.Environment) operator.Options {
	return operator.Options{Clock: env.Clock, Jitter: env.Jitter, Transport: env.Transport, WatchFilter: env.WatchFilter}
}
