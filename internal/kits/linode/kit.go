// Package linode is the kit for the Linode family: its controllers, its fake
// cloud, and the fixtures that steps make of it.
package linode

import (
	"context"
	"os"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/seatrial/seatrial/fakecloud"
	fake "github.com/seatrial/seatrial/fakecloud/linode"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/kits/ours"
	"github.com/seatrial/seatrial/operator/linode"
	"github.com/seatrial/seatrial/steps"
)

// Kit returns the kit.
func Kit() steps.Kit {
	// linodego reads these before it can be told otherwise, and panics or logs over a bad one.
	for _, name := range []string{"LINODE_URL", "LINODE_CA", "LINODE_DEBUG"} {
		_ = os.Unsetenv(name) // It fails only for a malformed name.
	}
	return steps.Kit{
		Family: world.Family{Name: "linode", AddToScheme: linode.AddToScheme, Config: ours.Config("linode"), Join: join},
		Cloud:  fake.Vendor,
		Fence:  fence,
	}
}

// provider is the family within one scenario.
type provider struct {
	api *fake.API
	// managerToken is the operator's own, which stays the same across restarts.
	managerToken func() string
}

var _ steps.Provider = (*provider)(nil)

func join(cloud *fakecloud.Cloud) world.Member {
	api := fake.New(cloud)
	return &provider{api, sync.OnceValue(api.NewToken)}
}

func (p *provider) URL() (string, error) { return p.api.URL() }

func (p *provider) Setup(ctx context.Context, mgr manager.Manager, env world.Environment) error {
	url, err := p.api.URL()
	if err != nil {
		return err
	}
	return linode.Setup(ctx, mgr, ours.Options(env), linode.Options{URL: url, Token: p.managerToken()})
}
