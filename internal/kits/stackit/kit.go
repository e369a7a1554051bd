// Package stackit is the kit for the STACKIT family: its controllers, its fake
// cloud, and the fixtures that steps make of it.
package stackit

import (
	"context"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/seatrial/seatrial/fakecloud"
	fake "github.com/seatrial/seatrial/fakecloud/stackit"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/kits/ours"
	"github.com/seatrial/seatrial/operator/stackit"
	"github.com/seatrial/seatrial/steps"
)

// Kit returns the kit.
func Kit() steps.Kit {
	return steps.Kit{
		Family:   world.Family{Name: "stackit", AddToScheme: stackit.AddToScheme, Config: ours.Config("stackit"), Join: join},
		Cloud:    fake.Vendor,
		Bastions: true,
		Fence:    fence,
	}
}

// sharedPrefix is the range of the network that clusters are in, unless a scenario makes another.
const sharedPrefix = "10.42.0.0/24"

// provider is the family within one scenario.
type provider struct {
	api *fake.API
	// networkID makes the network that all clusters share, when one first needs it.
	networkID func() string
	// sharedKey is the service account key of all clients of "seatrial cloud".
	sharedKey func() []byte
}

var _ steps.Provider = (*provider)(nil)

func join(cloud *fakecloud.Cloud) world.Member {
	api := fake.New(cloud)
	return &provider{api, sync.OnceValue(func() string { return api.AddNetwork("shared", sharedPrefix) }), sync.OnceValue(api.NewKey)}
}

func (p *provider) URL() (string, error) { return p.api.URL() }

func (p *provider) Setup(ctx context.Context, mgr manager.Manager, env world.Environment) error {
	url, err := p.api.URL()
	if err != nil {
		return err
	}
	return stackit.Setup(ctx, mgr, ours.Options(env), stackit.Options{IaaSURL: url, LoadBalancerURL: url, TokenURL: url + "/token"})
}
