package phase

import (
	"context"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/seatrial/seatrial/operator"
)

// pacer traces the passes of one controller and spaces them out.
type pacer struct {
	shared  operator.Options
	tracer  trace.Tracer
	backoff backoff
}

func newPacer(shared operator.Options) *pacer {
	shared = shared.WithDefaults()
	return &pacer{shared: shared, tracer: shared.TracerProvider.Tracer("github.com/seatrial/seatrial/operator")}
}

func (r *pacer) startSpan(ctx context.Context, kind string, req ctrl.Request) (context.Context, trace.Span) {
	return r.tracer.Start(ctx, "reconcile "+kind, trace.WithAttributes(
		attribute.String("k8s.namespace.name", req.Namespace), attribute.String("k8s.object.name", req.Name)))
}

// requeue logs the failures of a pass and picks the time of the next.
func (r *pacer) requeue(ctx context.Context, req ctrl.Request, setbacks []Outcome, apiErr error) ctrl.Result {
	after := checkInterval
	switch {
	case apierrors.IsConflict(apiErr):
		// Someone else wrote the object during the pass, which is no failure.
		after = time.Second
	case apiErr != nil:
		setbacks = append(setbacks, Fail(APIServerError, apiErr))
	}
	var worst *Outcome
	for i, outcome := range setbacks {
		if outcome.state == waiting {
			if outcome.after > 0 {
				after = min(after, outcome.after)
			}
			continue
		}
		ctrl.LoggerFrom(ctx).Error(outcome.err, "Reconcile failed", "reason", outcome.reason)
		trace.SpanFromContext(ctx).SetStatus(codes.Error, outcome.reason)
		if worst == nil || outcome.setsPaceBefore(*worst) {
			worst = &setbacks[i]
		}
	}
	if worst != nil {
		retry := r.backoff.fail(req.NamespacedName, *worst, r.shared.Clock.Now(), r.shared.Jitter())
		after = max(min(after, retry), worst.retryAfter())
	}
	return ctrl.Result{RequeueAfter: after}
}

// setsPaceBefore picks between two failures of one pass. The longer Retry-After binds. Otherwise
// a lasting failure that the pass went past must not slow the retries of a passing one.
func (o Outcome) setsPaceBefore(other Outcome) bool {
	if o.retryAfter() != other.retryAfter() {
		return o.retryAfter() > other.retryAfter()
	}
	return other.permanent && !o.permanent
}
