package stackit

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/controller"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

// Options say where the cloud is. The zero value means the real STACKIT.
type Options struct {
	// IaaSURL is a base URL without /v2. Unset means the real service.
	IaaSURL string

	// LoadBalancerURL is a base URL without /v2. Unset means the real service.
	LoadBalancerURL string

	// TokenURL is a complete URL. Unset means the one in the service account key, or else the real one.
	TokenURL string
}

// AddToScheme registers the STACKIT kinds, and the Kubernetes and Cluster API kinds that their controllers read.
func AddToScheme(scheme *runtime.Scheme) error {
	return errors.Join(v1alpha1.AddToScheme(scheme), clusterv1.AddToScheme(scheme), corev1.AddToScheme(scheme))
}

// Setup adds the family's controllers to a manager whose scheme has been through AddToScheme.
func Setup(ctx context.Context, mgr ctrl.Manager, shared operator.Options, opts Options) error {
	connector, err := project.NewConnector(shared, project.Endpoints{IaaS: opts.IaaSURL, LoadBalancer: opts.LoadBalancerURL, Token: opts.TokenURL})
	if err != nil {
		return err
	}
	if err := controller.SetupCluster(ctx, mgr, shared, connector); err != nil {
		return fmt.Errorf("setting up the StackitCluster controller: %w", err)
	}
	if err := controller.SetupMachine(mgr, shared, connector); err != nil {
		return fmt.Errorf("setting up the StackitMachine controller: %w", err)
	}
	if err := controller.SetupMachineTemplate(mgr, shared, connector); err != nil {
		return fmt.Errorf("setting up the StackitMachineTemplate controller: %w", err)
	}
	return nil
}
