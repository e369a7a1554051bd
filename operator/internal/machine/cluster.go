package machine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

const maxNamesInMessage = 5

// Siblings returns the items of list's kind that belong to the same Cluster as obj, sorted by name.
// It needs no Cluster object, so it still works once that is gone.
func Siblings[T client.Object](ctx context.Context, reader client.Reader, obj client.Object, list client.ObjectList) ([]T, error) {
	cluster := owner.ClusterName(obj)
	if cluster == "" {
		return nil, nil
	}
	if err := reader.List(ctx, list, client.InNamespace(obj.GetNamespace()), client.MatchingLabels{clusterv1.ClusterNameLabel: cluster}); err != nil {
		return nil, fmt.Errorf("listing the objects of Cluster %s: %w", cluster, err)
	}
	var items []T
	err := meta.EachListItem(list, func(item runtime.Object) error {
		if typed, ok := item.(T); ok {
			items = append(items, typed)
		}
		return nil
	})
	slices.SortFunc(items, func(a, b T) int { return strings.Compare(a.GetName(), b.GetName()) })
	return items, err
}

// WaitUntilGone is the phase that holds an infrastructure cluster's deletion while
// it has machines of list's kind, which could not clean up without it.
func WaitUntilGone(ctx context.Context, live client.Reader, infrastructureCluster client.Object, list client.ObjectList) phase.Outcome {
	machines, err := Siblings[client.Object](ctx, live, infrastructureCluster, list)
	if err != nil || len(machines) == 0 {
		return phase.Check(phase.Deleting, err)
	}
	var names []string
	for _, m := range machines[:min(len(machines), maxNamesInMessage)] {
		names = append(names, m.GetName())
	}
	if more := len(machines) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return phase.Wait(0, phase.Deleting, "waiting for the cluster's machines to be deleted: %s", strings.Join(names, ", "))
}

// InfrastructureCluster returns the infrastructure cluster of an infrastructure machine, or nil.
// It follows the Cluster's reference or, if cluster is nil, the label that both objects carry.
func InfrastructureCluster[T any, P interface {
	*T
	client.Object
}](ctx context.Context, reader client.Reader, cluster *clusterv1.Cluster, infrastructureMachine client.Object, list client.ObjectList) (*T, error) {
	if cluster != nil {
		return owner.Find[T, P](ctx, reader, cluster.Namespace, cluster.Spec.InfrastructureRef.Name)
	}
	found, err := Siblings[P](ctx, reader, infrastructureMachine, list)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

// IsControlPlane reports whether a Machine, which may be nil, is part of the control plane.
func IsControlPlane(machine *clusterv1.Machine) bool {
	if machine == nil {
		return false
	}
	_, ok := machine.Labels[clusterv1.MachineControlPlaneLabel]
	return ok
}
