package machine

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/owner"
)

// Why there is no bootstrap data. Each family has its own reasons for these.
var (
	ErrBootstrapUnnamed  = errors.New("the Machine has no spec.bootstrap.dataSecretName yet")
	ErrBootstrapNotFound = errors.New("does not exist")
	ErrBootstrapEmpty    = errors.New(`has nothing under "value" or "userData"`)
)

// BootstrapData returns a Machine's user data.
func BootstrapData(ctx context.Context, live client.Reader, machine *clusterv1.Machine) ([]byte, error) {
	name := ptr.Deref(machine.Spec.Bootstrap.DataSecretName, "")
	if name == "" {
		return nil, ErrBootstrapUnnamed
	}
	secret, err := owner.Find[corev1.Secret](ctx, live, machine.Namespace, name)
	if err != nil {
		return nil, fmt.Errorf("the bootstrap Secret: %w", err)
	}
	if secret == nil {
		return nil, fmt.Errorf("the bootstrap Secret %s %w", name, ErrBootstrapNotFound)
	}
	for _, key := range []string{"value", "userData"} {
		if data := secret.Data[key]; len(data) > 0 {
			return data, nil
		}
	}
	return nil, fmt.Errorf("the bootstrap Secret %s %w", name, ErrBootstrapEmpty)
}

// BootstrappedBy returns a request for each infrastructure machine of that kind whose bootstrap data is in the Secret.
func BootstrappedBy(ctx context.Context, cache client.Reader, infrastructureKind string, secret client.ObjectKey) []ctrl.Request {
	var machines clusterv1.MachineList
	if err := cache.List(ctx, &machines, client.InNamespace(secret.Namespace)); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot tell which Machines use a Secret; the periodic check will catch up")
	}
	var requests []ctrl.Request
	for i := range machines.Items {
		spec := &machines.Items[i].Spec
		if spec.InfrastructureRef.Kind == infrastructureKind && ptr.Deref(spec.Bootstrap.DataSecretName, "") == secret.Name {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKey{Namespace: secret.Namespace, Name: spec.InfrastructureRef.Name}})
		}
	}
	return requests
}
