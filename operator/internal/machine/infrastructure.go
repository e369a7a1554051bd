package machine

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/owner"
)

// InfrastructureCluster returns the infrastructure cluster that obj is part of, or nil. It follows the Cluster's
// reference or, if cluster is nil, what Join has recorded, or else the label that both objects carry.
func InfrastructureCluster[T any, P interface {
	*T
	client.Object
}](ctx context.Context, reader client.Reader, cluster *clusterv1.Cluster, obj client.Object, list client.ObjectList) (*T, error) {
	if cluster != nil {
		return owner.Find[T, P](ctx, reader, cluster.Namespace, cluster.Spec.InfrastructureRef.Name)
	}
	if name := obj.GetAnnotations()[owner.InfrastructureAnnotation]; name != "" {
		return owner.Find[T, P](ctx, reader, obj.GetNamespace(), name)
	}
	found, err := Siblings[P](ctx, reader, obj, list)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

// Join records on an infrastructure machine which infrastructure cluster it is part of.
// It belongs before Pass.AddFinalizer, so that one write stores both.
func Join(infrastructureMachine *metav1.ObjectMeta, infrastructureCluster string) {
	metav1.SetMetaDataAnnotation(infrastructureMachine, owner.InfrastructureAnnotation, infrastructureCluster)
}

// Rejoin is Join for an infrastructure machine of that kind that says nothing of its cluster any more.
// It goes by the Machine that still refers to it, and does nothing if there is none.
func Rejoin(ctx context.Context, reader client.Reader, kind string, infrastructureMachine *metav1.ObjectMeta) error {
	if infrastructureMachine.Labels[clusterv1.ClusterNameLabel] != "" || infrastructureMachine.Annotations[owner.InfrastructureAnnotation] != "" {
		return nil
	}
	machines, err := listed[*clusterv1.Machine](ctx, reader, &clusterv1.MachineList{}, client.InNamespace(infrastructureMachine.Namespace))
	for _, m := range machines {
		if ref := m.Spec.InfrastructureRef; ref.Kind != kind || ref.Name != infrastructureMachine.Name {
			continue
		}
		cluster, err := owner.Cluster(ctx, reader, m.Namespace, m.Spec.ClusterName)
		if cluster != nil {
			Join(infrastructureMachine, cluster.Spec.InfrastructureRef.Name)
		}
		return err
	}
	return err
}
