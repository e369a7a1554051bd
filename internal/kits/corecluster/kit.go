// Package corecluster is the kit for the OpenShift core Cluster controller: stand-ins
// for OpenShift's and the providers' kinds, and a step that sets up such a cluster.
package corecluster

import (
	"context"
	"embed"

	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/driver/inprocess"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits/ours"
	"github.com/seatrial/seatrial/internal/kube/manifests"
	"github.com/seatrial/seatrial/operator/corecluster"
	"github.com/seatrial/seatrial/steps"
)

const releaseVersion = "4.22.0"

//go:embed crd/*.yaml
var standIns embed.FS

// Kit returns the kit.
func Kit() kit.Kit {
	family := driver.Family{Name: "corecluster", AddToScheme: corecluster.AddToScheme, Manifests: ours.Manifests("corecluster"), StandIns: manifests.Embedded(standIns, ".")}
	return kit.Kit{Family: inprocess.Family{Family: family, New: ours.Stateless(setup)}, Steps: []steps.Step{openShiftCluster()}, Samples: samples()}
}

func setup(ctx context.Context, mgr manager.Manager, env inprocess.Environment) error {
	return corecluster.Setup(ctx, mgr, ours.Options(env), corecluster.Options{ReleaseVersion: releaseVersion})
}
