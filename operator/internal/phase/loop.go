package phase

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/seatrial/seatrial/operator"
)

// NewLoop returns a reconciler for a kind of another project, whose conditions and finalizers are
// not ours to keep. It has the same backoff and tracing as a Reconciler. A pass that ends in Done
// is repeated at the periodic check, and one that ends in Next is not. Its error is the API server's.
func NewLoop(kind string, shared operator.Options, pass func(context.Context, client.ObjectKey) (Outcome, error)) reconcile.Reconciler {
	r := newPacer(shared)
	return reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		ctx, span := r.startSpan(ctx, kind, req)
		defer span.End()

		outcome, err := pass(ctx, req.NamespacedName)
		if outcome.state != failed && err == nil {
			r.backoff.forget(req.NamespacedName)
			if outcome.state == skipped {
				return ctrl.Result{}, nil
			}
		}
		var setbacks []Outcome
		if !outcome.OK() {
			setbacks = append(setbacks, outcome)
		}
		return r.requeue(ctx, req, setbacks, err), nil
	})
}
