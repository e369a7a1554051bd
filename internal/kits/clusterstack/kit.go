// Package clusterstack is the kit for the ClusterStack family: its controllers and
// webhooks, its release sources, stand-ins for a provider's kinds, and its steps.
package clusterstack

import (
	"context"
	"embed"
	"net/http"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/fakecloud/github"
	"github.com/seatrial/seatrial/fakecloud/oci"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/driver/inprocess"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits/ours"
	"github.com/seatrial/seatrial/internal/kube/manifests"
	"github.com/seatrial/seatrial/operator/clusterstack"
	"github.com/seatrial/seatrial/steps"
)

const family = "clusterstack"

//go:embed crd/*.yaml
var standIns embed.FS

// Kit returns the kit.
func Kit() kit.Kit {
	return kit.Kit{
		Family: inprocess.Family{
			Family: driver.Family{Name: family, AddToScheme: clusterstack.AddToScheme, Manifests: ours.Manifests(family), StandIns: manifests.Embedded(standIns, ".")},
			New:    func(in *fakecloud.Cloud, _ cloud.Fake) inprocess.Controllers { return &controllers{cloud: in} },
		},
		OnDemandFakes: func(cloud *fakecloud.Cloud) {
			github.New(cloud)
			oci.New(cloud, oci.Options{})
		},
		Steps:   slices.Concat(sourceSteps(), fixtureSteps()),
		Samples: samples(),
	}
}

// controllers are the family within one scenario.
type controllers struct {
	cloud *fakecloud.Cloud
	// chosen is nil until a step or the operator needs a source.
	chosen     *source
	noWebhooks bool
	// others counts the releases that only fill the source up.
	others int
}

var _ inprocess.Replicated = (*controllers)(nil)

// withControllers makes an action of something done to the scenario's controllers.
func withControllers(do func(*controllers) error) steps.Action {
	return func(_ context.Context, w *world.World) error { return do(kit.ControllersOf(w, family).(*controllers)) }
}

func (c *controllers) source() (_ *source, err error) {
	if c.chosen == nil {
		c.chosen, err = gitHub(c.cloud)
	}
	return c.chosen, err
}

func (c *controllers) Setup(ctx context.Context, mgr manager.Manager, env inprocess.Environment) error {
	from, err := c.source()
	if err != nil {
		return err
	}
	return clusterstack.Setup(ctx, mgr, ours.Options(env), from.options)
}

func (c *controllers) Webhooks(live client.Client) map[string]http.Handler {
	if c.noWebhooks {
		return nil
	}
	var options clusterstack.Options
	if c.chosen != nil {
		options = c.chosen.options
	}
	return clusterstack.Webhooks(live.Scheme(), live, options)
}
