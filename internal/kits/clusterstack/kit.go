// Package clusterstack is the kit for the ClusterStack family: its controllers and
// webhooks, its release sources, stand-ins for a provider's kinds, and its steps.
package clusterstack

import (
	"context"
	"embed"
	"net/http"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/fakecloud/github"
	"github.com/seatrial/seatrial/fakecloud/oci"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/kits/ours"
	"github.com/seatrial/seatrial/operator/clusterstack"
	"github.com/seatrial/seatrial/steps"
)

const family = "clusterstack"

//go:embed crd/*.yaml
var standIns embed.FS

// Kit returns the kit.
func Kit() steps.Kit {
	return steps.Kit{
		Family: world.Family{
			Name: family, AddToScheme: clusterstack.AddToScheme, Config: ours.Config(family), StandIns: standIns,
			Join: func(cloud *fakecloud.Cloud) world.Member { return &member{cloud: cloud} },
		},
		LateFakes: func(cloud *fakecloud.Cloud) {
			github.New(cloud)
			oci.New(cloud, oci.Options{})
		},
		Steps: slices.Concat(sourceSteps(), fixtureSteps()),
	}
}

// member is the family within one scenario.
type member struct {
	cloud *fakecloud.Cloud
	// chosen is nil until a step or the operator needs a source.
	chosen     *source
	noWebhooks bool
	// others counts the releases that only fill the source up.
	others int
}

var _ world.Admitter = (*member)(nil)

// withMember makes an action of something done to the scenario's member.
func withMember(do func(*member) error) steps.Action {
	return func(_ context.Context, w *world.World) error { return do(w.Member(family).(*member)) }
}

func (m *member) source() (_ *source, err error) {
	if m.chosen == nil {
		m.chosen, err = gitHub(m.cloud)
	}
	return m.chosen, err
}

func (m *member) Setup(ctx context.Context, mgr manager.Manager, env world.Environment) error {
	from, err := m.source()
	if err != nil {
		return err
	}
	return clusterstack.Setup(ctx, mgr, ours.Options(env), from.options)
}

func (m *member) Webhooks(live client.Client) map[string]http.Handler {
	if m.noWebhooks {
		return nil
	}
	var options clusterstack.Options
	if m.chosen != nil {
		options = m.chosen.options
	}
	return clusterstack.Webhooks(live.Scheme(), live, options)
}

// Claim is never asked: the controllers create nothing in the cloud but tokens.
func (*member) Claim(fakecloud.Resource, *unstructured.Unstructured) world.Claim {
	return world.Claim{}
}
