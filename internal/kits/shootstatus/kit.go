// Package shootstatus is the kit for Gardener's Shoot status controller: the garden cluster, stand-ins
// for the kinds of both clusters, and steps that play Gardener and its provider extension.
package shootstatus

import (
	"context"
	"embed"

	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/driver/inprocess"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits/ours"
	"github.com/seatrial/seatrial/internal/kube/manifests"
	"github.com/seatrial/seatrial/operator/shootstatus"
	"github.com/seatrial/seatrial/steps"
)

// The names of the two clusters. The operator also goes by the seed cluster's in spec.seedName.
const (
	garden = "garden"
	seed   = "seed"
)

//go:embed */crd/*.yaml
var standIns embed.FS

// Kit returns the kit.
func Kit() kit.Kit {
	family := driver.Family{
		Name: "shootstatus", AddToScheme: shootstatus.AddToScheme, Manifests: ours.Manifests("shootstatus"), StandIns: manifests.Embedded(standIns, seed),
		Remote: &driver.Remote{Name: garden, Home: seed, Manifests: ours.Manifests("shootstatus/garden"), StandIns: manifests.Embedded(standIns, garden)},
	}
	return kit.Kit{Family: inprocess.Family{Family: family, New: ours.Stateless(setup)}, Steps: []steps.Step{shootWithPools(), workerReports()}, Samples: samples()}
}

func setup(ctx context.Context, mgr manager.Manager, env inprocess.Environment) error {
	return shootstatus.Setup(ctx, mgr, ours.Options(env), shootstatus.Options{Garden: env.Remote, SeedName: seed})
}
