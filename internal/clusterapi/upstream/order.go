package upstream

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/store"
	"github.com/seatrial/seatrial/internal/trace"
)

// InObjectOrder wraps a reconciler that is Unordered, on top of another wrapper, so that its part of the trace follows from the seed.
//
// The topology controller goes through a cluster's MachineDeployments in a map's order. Its writes to
// them do not affect each other, so sorting their entries afterwards gives a trace that could have happened.
func InObjectOrder(around Wrapper, events *trace.Trace, objects *store.Store) Wrapper {
	return func(next reconcile.Reconciler) reconcile.Reconciler {
		next = around(next)
		return reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			start := events.Len()
			defer events.Reorder(start, func(entries []*trace.Entry) { sortByObject(entries, objects) })
			return next.Reconcile(ctx, request)
		})
	}
}

// A Wrapper adds to what a reconciler does.
type Wrapper = func(reconcile.Reconciler) reconcile.Reconciler

// sortByObject orders what one reconcile did, if that concerns several of a topology's
// MachineDeployments. Each object's writes keep their order.
func sortByObject(entries []*trace.Entry, objects *store.Store) {
	deployments := sets.New[string]()
	for _, e := range entries {
		deployments.Insert(object.Text(objects.Last(e.Object), "metadata", "labels", clusterv1.ClusterTopologyMachineDeploymentNameLabel))
	}
	deployments.Delete("")
	if deployments.Len() < 2 {
		return
	}
	message := func(e *trace.Entry) string {
		switch e.Type {
		case trace.Log:
			return e.Text
		case trace.Event:
			return e.Event.Message
		}
		return ""
	}
	slices.SortStableFunc(entries, func(a, b *trace.Entry) int {
		return cmp.Or(a.Object.Compare(b.Object), cmp.Compare(message(a), message(b)))
	})
}
