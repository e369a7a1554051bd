// Package stackit is the kit of our STACKIT controllers: how to run them, their fixtures, and how to capture their objects.
package stackit

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/cloud"
	stackitcloud "github.com/seatrial/seatrial/internal/clouds/stackit"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/driver/inprocess"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits/ours"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/operator/stackit"
)

// Kit returns the kit.
func Kit() kit.Kit {
	return kit.Kit{
		Family: inprocess.Family{Family: driver.Family{Name: "stackit", AddToScheme: stackit.AddToScheme, Manifests: ours.Manifests("stackit")}, New: newControllers},
		Cloud:  stackitcloud.Definition(),
		Fixtures: &script.Fixtures{
			AddToScheme: stackit.AddToScheme, Cluster: newCluster, ClusterOptions: []string{bastion}, Machine: newMachine, CredentialsSecret: credentialsSecret,
		},
		Help: "STACKIT is the default cloud. Its clusters can come `with a bastion`, which allows 198.51.100.0/24 and " +
			"takes its cloud-init from the key user-data of the ConfigMap NAME-cloud-init.",
	}
}

func newControllers(_ *fakecloud.Cloud, fake cloud.Fake) inprocess.Controllers {
	return inprocess.SetupFunc(func(ctx context.Context, mgr ctrl.Manager, env inprocess.Environment) error {
		url, err := fake.URL()
		if err != nil {
			return err
		}
		return stackit.Setup(ctx, mgr, ours.Options(env), stackit.Options{IaaSURL: url, LoadBalancerURL: url, TokenURL: url + "/token"})
	})
}
