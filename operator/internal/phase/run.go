package phase

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// run runs phases until one ends the pass, and returns the waits and failures it met.
// The first of them becomes the Ready condition.
func (p *Pass[T]) run(ctx context.Context, phases []Phase) []Outcome {
	var setbacks []Outcome
	for _, phase := range phases {
		outcome := phase.Run(ctx)
		condition := phase.Condition
		if cloud.Is(outcome.err, cloud.Unauthorized) {
			// What the phase wanted to know is still unknown; its own reason would mislead.
			outcome.reason, outcome.goOn = CredentialsInvalid, false
			p.Report(condition, outcome)
			condition = CredentialsReady
		}
		p.Report(condition, outcome)
		if outcome.OK() {
			continue
		}
		if len(setbacks) == 0 {
			ready := outcome
			if p.deleting() && (condition != "" || outcome.state == waiting) {
				ready.reason = Deleting
			}
			p.Report(Ready, ready)
		}
		setbacks = append(setbacks, outcome)
		if !outcome.goOn || outcome.retryAfter() > 0 {
			break
		}
	}
	return setbacks
}

func (p *Pass[T]) deleting() bool { return !p.Object.GetDeletionTimestamp().IsZero() }

func (p *Pass[T]) reconcile(ctx context.Context, plan Plan) ([]Outcome, error) {
	setbacks := p.run(ctx, plan.Reconcile)
	if len(setbacks) == 0 {
		p.Report(Ready, Done(cmp.Or(p.reconciler.kind.ReadyReason, Available)))
	}
	return setbacks, p.commit(ctx)
}

func (p *Pass[T]) finalize(ctx context.Context, plan Plan) ([]Outcome, error) {
	if !p.cleanedUp() {
		if setbacks := p.run(ctx, plan.Delete); len(setbacks) > 0 {
			return setbacks, p.commit(ctx)
		}
	}
	if plan.Release != nil {
		p.Report(Ready, Wait(0, DeletionCompleted, "nothing is left in the cloud"))
		if err := p.commit(ctx); err != nil {
			return nil, err
		}
		if err := plan.Release(ctx); err != nil {
			failure := Fail(DeletionCompleted, err)
			p.Report(Ready, failure)
			return []Outcome{failure}, p.commit(ctx)
		}
	}
	p.Object.SetFinalizers(slices.DeleteFunc(p.Object.GetFinalizers(), p.reconciler.kind.answersFor))
	return nil, client.IgnoreNotFound(p.SaveMain(ctx))
}

func (p *Pass[T]) cleanedUp() bool {
	ready := meta.FindStatusCondition(p.Object.GetConditions(), Ready)
	return ready != nil && ready.Reason == DeletionCompleted
}
