// Package linode is the kit of our Linode controllers: how to run them, their fixtures, and how to capture their objects.
package linode

import (
	"context"
	"os"
	"sync"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/cloud"
	linodecloud "github.com/seatrial/seatrial/internal/clouds/linode"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/driver/inprocess"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits/ours"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/operator/linode"
)

// Kit returns the kit.
func Kit() kit.Kit {
	// linodego reads these before it can be told otherwise, and panics or logs over a bad one.
	for _, name := range []string{"LINODE_URL", "LINODE_CA", "LINODE_DEBUG"} {
		_ = os.Unsetenv(name) // It fails only for a malformed name.
	}
	return kit.Kit{
		Family:   inprocess.Family{Family: driver.Family{Name: "linode", AddToScheme: linode.AddToScheme, Manifests: ours.Manifests("linode")}, New: newControllers},
		Cloud:    linodecloud.Definition(),
		Fixtures: &script.Fixtures{AddToScheme: linode.AddToScheme, Cluster: newCluster, Machine: newMachine, CredentialsSecret: credentialsSecret},
		Samples:  samples(),
	}
}

func newControllers(_ *fakecloud.Cloud, fake cloud.Fake) inprocess.Controllers {
	// The operator's own token stays the same across restarts.
	token := sync.OnceValue(fake.NewToken)
	return inprocess.SetupFunc(func(ctx context.Context, mgr ctrl.Manager, env inprocess.Environment) error {
		url, err := fake.URL()
		if err != nil {
			return err
		}
		return linode.Setup(ctx, mgr, ours.Options(env), linode.Options{URL: url, Token: token(), Akamai: linode.Akamai{
			Host:         fake.Variables["AKAMAI_HOST"](),
			ClientToken:  fake.Variables["AKAMAI_CLIENT_TOKEN"](),
			ClientSecret: fake.Variables["AKAMAI_CLIENT_SECRET"](),
			AccessToken:  fake.Variables["AKAMAI_ACCESS_TOKEN"](),
		}})
	})
}
