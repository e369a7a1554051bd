package world

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clusterapi/upstream"
	"github.com/seatrial/seatrial/internal/trace"
)

// around wraps one of Cluster API's reconcilers so that its part of the trace follows from the seed.
func (w *World) around(controller upstream.Controller) func(reconcile.Reconciler) reconcile.Reconciler {
	if !controller.Unordered {
		return controller.Around
	}
	return func(next reconcile.Reconciler) reconcile.Reconciler {
		next = controller.Around(next)
		return reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			start := len(w.trace.Entries())
			defer func() { w.sortByObject(w.trace.Entries()[start:]) }()
			return next.Reconcile(ctx, request)
		})
	}
}

// sortByObject orders what one reconcile did, if that concerns several of a topology's
// MachineDeployments. Each object's writes keep their order.
func (w *World) sortByObject(entries []*trace.Entry) {
	deployments := sets.New[string]()
	for _, e := range entries {
		deployments.Insert(object.Text(w.Last(e.Object), "metadata", "labels", clusterv1.ClusterTopologyMachineDeploymentNameLabel))
	}
	if deployments.Delete("").Len() < 2 {
		return
	}
	remark := func(e *trace.Entry) string {
		switch e.Type {
		case trace.Log:
			return e.Text
		case trace.Event:
			return e.Event.Message
		}
		return ""
	}
	slices.SortStableFunc(entries, func(a, b *trace.Entry) int {
		return cmp.Or(a.Object.Compare(b.Object), cmp.Compare(remark(a), remark(b)))
	})
}
