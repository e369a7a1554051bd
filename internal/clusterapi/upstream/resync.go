package upstream

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// syncPeriod is how often the caches of Cluster API's manager resync.
const syncPeriod = 10 * time.Minute

// resync stands in for that, for the two controllers that depend on it. A Machine
// does not hear that its Cluster is unpaused, nor a Cluster that a Machine is ready.
type resync struct {
	client.Reader
	// blank is an object of the controller's kind.
	blank client.Object
}

func (r *resync) around(next reconcile.Reconciler) reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
		result, err := next.Reconcile(ctx, request)
		if err == nil && result.IsZero() && r.Get(ctx, request.NamespacedName, r.blank.DeepCopyObject().(client.Object)) == nil {
			result.RequeueAfter = syncPeriod
		}
		return result, err
	})
}
