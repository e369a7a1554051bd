package admission

import (
	"context"
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/runtime"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
)

// Handlers returns the webhooks by their paths. local says that releases come from a folder.
func Handlers(scheme *runtime.Scheme, live client.Reader, local bool) map[string]http.Handler {
	stacks, clusters := stackChecks{live, local}, clusterChecks{live}
	return map[string]http.Handler{
		"/validate-clusterstack-x-k8s-io-v1alpha1-clusterstack": admission.WithValidator(scheme,
			validator[*v1alpha1.ClusterStack]{write: stacks.write, remove: stacks.remove}),
		"/validate-clusterstack-x-k8s-io-v1alpha1-clusterstackrelease": admission.WithValidator(scheme,
			validator[*v1alpha1.ClusterStackRelease]{remove: stacks.removeRelease}),
		"/validate-clusterstack-cluster-x-k8s-io-v1beta2-cluster": admission.WithValidator(scheme,
			validator[*clusterv1.Cluster]{write: clusters.write}),
	}
}

// validator admits whatever it has no check for.
type validator[T runtime.Object] struct {
	// write is given a nil before on create.
	write  func(ctx context.Context, before, after T) (admission.Warnings, error)
	remove func(context.Context, T) (admission.Warnings, error)
}

func (v validator[T]) ValidateCreate(ctx context.Context, object T) (admission.Warnings, error) {
	var none T
	return v.ValidateUpdate(ctx, none, object)
}

func (v validator[T]) ValidateUpdate(ctx context.Context, before, after T) (admission.Warnings, error) {
	if v.write == nil {
		return nil, nil
	}
	return v.write(ctx, before, after)
}

func (v validator[T]) ValidateDelete(ctx context.Context, object T) (admission.Warnings, error) {
	if v.remove == nil {
		return nil, nil
	}
	return v.remove(ctx, object)
}

func warn(format string, args ...any) (admission.Warnings, error) {
	return admission.Warnings{fmt.Sprintf(format, args...)}, nil
}
