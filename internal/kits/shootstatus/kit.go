// Package shootstatus is the kit for Gardener's Shoot status controller: the garden cluster, stand-ins
// for the kinds of both clusters, and steps that play Gardener and its provider extension.
package shootstatus

import (
	"context"
	"embed"
	"io/fs"

	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/kits/ours"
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
func Kit() steps.Kit {
	return steps.Kit{
		Family: world.Family{
			Name: "shootstatus", AddToScheme: shootstatus.AddToScheme,
			Config: ours.Config("shootstatus"), StandIns: standInsOf(seed), Join: ours.Cloudless(setup).Join,
			Remote: &world.Remote{Name: garden, Home: seed, Config: ours.Config("shootstatus/garden"), StandIns: standInsOf(garden)},
		},
		Steps: []steps.Step{shootWithPools(), workerReports()},
	}
}

func standInsOf(cluster string) fs.FS {
	files, _ := fs.Sub(standIns, cluster) // It fails only for a name that is no path.
	return files
}

func setup(ctx context.Context, mgr manager.Manager, env world.Environment) error {
	return shootstatus.Setup(ctx, mgr, ours.Options(env), shootstatus.Options{Garden: env.Remote, SeedName: seed})
}
