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
	return listed[T](ctx, reader, list, client.InNamespace(obj.GetNamespace()), client.MatchingLabels{clusterv1.ClusterNameLabel: cluster})
}

// Members returns the infrastructure machines of list's kind that are part of an infrastructure
// cluster, sorted by name. Unlike Siblings it finds those that have lost their labels.
func Members[T client.Object](ctx context.Context, reader client.Reader, infrastructureCluster client.Object, list client.ObjectList) ([]T, error) {
	all, err := listed[T](ctx, reader, list, client.InNamespace(infrastructureCluster.GetNamespace()))
	return slices.DeleteFunc(all, func(m T) bool { return !owner.BelongsTo(m, infrastructureCluster) }), err
}

func listed[T client.Object](ctx context.Context, reader client.Reader, list client.ObjectList, opts ...client.ListOption) ([]T, error) {
	if err := reader.List(ctx, list, opts...); err != nil {
		return nil, fmt.Errorf("listing the objects of the cluster: %w", err)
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
	machines, err := Members[client.Object](ctx, live, infrastructureCluster, list)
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

// IsControlPlane reports whether a Machine, which may be nil, is part of the control plane.
func IsControlPlane(machine *clusterv1.Machine) bool {
	if machine == nil {
		return false
	}
	_, ok := machine.Labels[clusterv1.MachineControlPlaneLabel]
	return ok
}

// InControlPlane reports whether a Machine, which may be nil, should get the API server's traffic.
// One that is being deleted should not, although its server runs until its Node has been drained.
func InControlPlane(machine *clusterv1.Machine) bool {
	return IsControlPlane(machine) && machine.DeletionTimestamp.IsZero()
}
