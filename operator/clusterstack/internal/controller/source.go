package controller

import (
	"context"
	"errors"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/source"
	"github.com/seatrial/seatrial/operator/internal/cloud"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

// access is the outcome for AssetsClientAPIAvailable, given the error of a call to the source, if any.
// It never ends the pass, since another condition has to say what was left undone.
func access[T phase.Object](ctx context.Context, p *phase.Pass[T], err error, alsoDenied ...int) phase.Outcome {
	if !denied(err, alsoDenied) {
		return phase.Done(phase.Available)
	}
	outcome := sourceSetback(ctx, failedCreateAssetsClient, err)
	if outcome.Err() == nil && !meta.IsStatusConditionFalse(p.Object.GetConditions(), v1alpha1.AssetsClientAPIAvailable) {
		p.Event(corev1.EventTypeWarning, failedCreateAssetsClient, "%s", outcome.Message())
	}
	return outcome.AndContinue()
}

func denied(err error, statuses []int) bool {
	failure, ok := errors.AsType[*cloud.Error](err)
	if !ok {
		return errors.Is(err, source.ErrMisconfigured)
	}
	const noReply = 0
	return slices.Contains(append(statuses, noReply, http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests), failure.Status)
}

// sourceSetback does not hand on a *cloud.Error, which would halt all work on the
// object and blame its credentials. The source keeps to a rate limit by itself.
func sourceSetback(ctx context.Context, reason string, err error) phase.Outcome {
	failure, ok := errors.AsType[*cloud.Error](err)
	switch {
	case ok && failure.RetryAfter > 0:
		return phase.Wait(failure.RetryAfter, reason, "%s: the release source has asked for a break between calls", failure.Summary())
	case ok && failure.Class == cloud.Transient && failure.Status != 0:
		// A server's explanation may differ each time, and would be a write each time.
		ctrl.LoggerFrom(ctx).Info("The release source failed", "detail", failure.Detail)
		return phase.Fail(reason, errors.New(failure.Summary()))
	case ok && failure.Class != cloud.Unauthorized:
		return phase.Fail(reason, errors.New(failure.Error()))
	}
	return phase.Stuck(reason, "%v", err)
}
