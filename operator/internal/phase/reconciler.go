package phase

import (
	"context"
	"strings"

	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/internal/cloud"
	"github.com/seatrial/seatrial/operator/internal/watch"
)

// Reconciler runs a Kind's plans.
type Reconciler[T Object] struct {
	*pacer
	kind   Kind[T]
	client client.Client
	live   client.Reader
	events events.EventRecorder
}

// NewController returns a builder that watches the kind, and the Reconciler to complete it with.
// The caller adds the other watches, among them watch.Cluster if the kind can be paused by one.
func NewController[T Object](mgr ctrl.Manager, shared operator.Options, kind Kind[T]) (*builder.Builder, *Reconciler[T]) {
	name := strings.ToLower(kind.Name)
	// One process may set a family up many times, each on a manager of its own.
	b := ctrl.NewControllerManagedBy(mgr).
		Named(name).
		For(kind.New(), builder.WithPredicates(watch.IntentChanged())).
		WithOptions(controller.Options{SkipNameValidation: new(true)})
	return b, &Reconciler[T]{
		kind:   kind,
		pacer:  newPacer(shared),
		client: mgr.GetClient(),
		live:   mgr.GetAPIReader(),
		events: mgr.GetEventRecorder(name + "-controller"),
	}
}

// Reconcile makes one pass. It logs failures and requeues them itself, because
// the work queue's backoff knows neither jitter nor Retry-After.
func (r *Reconciler[T]) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctx, span := r.startSpan(ctx, r.kind.Name, req)
	defer span.End()

	pass, err := r.begin(ctx, req.NamespacedName)
	if err != nil {
		return r.requeue(ctx, req, nil, err), nil
	}
	if pass == nil {
		r.backoff.forget(req.NamespacedName)
		return ctrl.Result{}, nil
	}
	if pass.paused() {
		if err := pass.commit(ctx); err != nil {
			return r.requeue(ctx, req, nil, err), nil
		}
		return ctrl.Result{}, nil
	}
	if embargo := r.backoff.embargo(req.NamespacedName, pass.Now()); embargo > 0 {
		if pass.deleting() {
			pass.Report(Ready, Wait(0, Deleting, "the cloud has asked for a break between calls"))
		}
		if err := pass.commit(ctx); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Reconcile failed", "reason", APIServerError)
		}
		return ctrl.Result{RequeueAfter: embargo}, nil
	}

	run := pass.reconcile
	if pass.deleting() {
		run = pass.finalize
	}
	pass.last = r.backoff.last(req.NamespacedName).handover
	ctx, pass.bookmark = cloud.Resume(ctx, pass.last.bookmark, pass.Now())
	setbacks, err := run(ctx, r.kind.Plan(pass))
	if pass.bookmark.Throttled() && pass.bookmark.Advanced() {
		// A pass that is getting somewhere need not wait longer than the cloud asks.
		r.backoff.forget(req.NamespacedName)
	}
	if len(setbacks) == 0 && err == nil {
		r.backoff.forget(req.NamespacedName)
		if pass.deleting() {
			return ctrl.Result{}, nil
		}
	}
	result := r.requeue(ctx, req, setbacks, err)
	r.backoff.leave(req.NamespacedName, pass.handOver())
	if every := r.kind.CheckEvery; every > 0 {
		result.RequeueAfter = min(result.RequeueAfter, every)
	}
	return result, nil
}
