package upstream

import (
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ageView is the MachineSet controller's client. The deletion orders Oldest and
// Newest score a Machine by its age on the wall clock, on a curve that is flat
// after some months. So it shows Machines as hours old, in their true order.
type ageView struct{ client.Client }

func (v ageView) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	if err := v.Client.List(ctx, list, opts...); err != nil {
		return err
	}
	if machines, ok := list.(*clusterv1.MachineList); ok {
		slices.SortStableFunc(machines.Items, func(a, b clusterv1.Machine) int {
			return a.CreationTimestamp.Compare(b.CreationTimestamp.Time)
		})
		now := time.Now()
		for n := range machines.Items {
			machines.Items[n].CreationTimestamp = metav1.NewTime(now.Add(-time.Duration(len(machines.Items)-n) * time.Hour))
		}
	}
	return nil
}
