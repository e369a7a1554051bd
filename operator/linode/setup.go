package linode

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/cluster"
	"github.com/seatrial/seatrial/operator/linode/internal/firewall"
	"github.com/seatrial/seatrial/operator/linode/internal/instance"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
	"github.com/seatrial/seatrial/operator/linode/internal/linodeapi"
	"github.com/seatrial/seatrial/operator/linode/internal/template"
	"github.com/seatrial/seatrial/operator/linode/internal/vpc"
)

// Options are the settings particular to Linode.
type Options struct {
	// URL is the API's address without a version. Unset means https://api.linode.com.
	URL string

	// APIVersion is v4 if unset.
	APIVersion string

	// Token serves objects that name no credentials. Unset, each must name its own.
	Token string

	// DNSToken takes Token's place for domains. Unset means Token.
	DNSToken string

	// CompressBootstrapData gzips user data, so that more of it fits. Unset, it is sent as it is.
	CompressBootstrapData bool
}

// AddToScheme registers the Linode kinds.
func AddToScheme(scheme *runtime.Scheme) error { return v1alpha2.AddToScheme(scheme) }

// Setup adds the family's controllers to mgr, whose scheme must also hold the core and Cluster API kinds.
func Setup(ctx context.Context, mgr ctrl.Manager, shared operator.Options, opts Options) error {
	endpoint, err := linodeapi.NewEndpoint(shared, opts.URL, opts.APIVersion)
	if err != nil {
		return err
	}
	env := kind.Environment{
		Manager:  mgr,
		Shared:   shared,
		Endpoint: endpoint,
		Tokens:   linodeapi.Tokens{API: opts.Token, DNS: opts.DNSToken},
	}
	if err := cluster.Setup(ctx, env); err != nil {
		return fmt.Errorf("setting up the LinodeCluster controller: %w", err)
	}
	if err := instance.Setup(ctx, env, opts.CompressBootstrapData); err != nil {
		return fmt.Errorf("setting up the LinodeMachine controller: %w", err)
	}
	if err := template.Setup(env); err != nil {
		return fmt.Errorf("setting up the LinodeMachineTemplate controller: %w", err)
	}
	if err := vpc.Setup(ctx, env); err != nil {
		return fmt.Errorf("setting up the LinodeVPC controller: %w", err)
	}
	if err := firewall.Setup(ctx, env); err != nil {
		return fmt.Errorf("setting up the LinodeFirewall controller: %w", err)
	}
	return nil
}
