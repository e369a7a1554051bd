package capi

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// syncPeriod is how often the caches of Cluster API's manager resync.
const syncPeriod = 10 * time.Minute

// pausedMachines stands in for that resync where Cluster API depends on it: its
// Machine controller does not watch for a Cluster being unpaused.
type pausedMachines struct{ client.Reader }

func (p *pausedMachines) around(next reconcile.Reconciler) reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
		result, err := next.Reconcile(ctx, request)
		var machine clusterv1.Machine
		if err == nil && result.IsZero() && p.Get(ctx, request.NamespacedName, &machine) == nil &&
			meta.IsStatusConditionTrue(machine.Status.Conditions, clusterv1.PausedCondition) {
			result.RequeueAfter = syncPeriod
		}
		return result, err
	})
}
