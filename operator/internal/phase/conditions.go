package phase

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// report is a condition that waits for the end of the pass.
type report struct {
	condition string
	outcome   Outcome
}

// Report gives an outcome to a condition other than the running phase's own. The last word counts.
func (p *Pass[T]) Report(condition string, outcome Outcome) {
	if condition == "" || outcome.state == skipped {
		return
	}
	p.reports = slices.DeleteFunc(p.reports, func(r report) bool { return r.condition == condition })
	p.reports = append(p.reports, report{condition, outcome})
}

// commit saves the object with the conditions reported so far. The spec goes
// first, so that a status never announces an endpoint or ID that is not there.
func (p *Pass[T]) commit(ctx context.Context) error {
	if err := p.SaveMain(ctx); err != nil {
		return err
	}
	conditions := slices.Clone(p.Object.GetConditions())
	var news []Outcome
	for _, r := range p.reports {
		changed := setCondition(&conditions, r, p.Object.GetGeneration(), metav1.NewTime(p.Now()))
		if changed && (r.outcome.state == failed || r.condition == Ready && r.outcome.state == done) {
			news = append(news, r.outcome)
		}
	}
	p.reports = nil
	p.Object.SetConditions(conditions)
	if ready := meta.FindStatusCondition(conditions, Ready); ready != nil && p.reconciler.kind.Summarize != nil {
		p.reconciler.kind.Summarize(p.Object, *ready)
	}
	if err := p.saveStatus(ctx); err != nil {
		return err
	}
	p.announce(news)
	return nil
}

// announce records one Event for each piece of news, however many conditions carry it.
func (p *Pass[T]) announce(news []Outcome) {
	for i, outcome := range news {
		switch {
		case slices.ContainsFunc(news[:i], func(earlier Outcome) bool { return earlier.message == outcome.message }):
		case outcome.state == failed:
			p.Event(corev1.EventTypeWarning, outcome.reason, "%s", outcome.message)
		default:
			p.Event(corev1.EventTypeNormal, outcome.reason, "The %s is ready", p.reconciler.kind.Name)
		}
	}
}

// setCondition reports whether the condition now says something new. While a call keeps failing
// the same way it keeps the first explanation, because vendors put request IDs and times in theirs.
func setCondition(conditions *[]metav1.Condition, r report, generation int64, now metav1.Time) bool {
	next := metav1.Condition{
		Type:               r.condition,
		Status:             metav1.ConditionFalse,
		Reason:             r.outcome.reason,
		Message:            r.outcome.message,
		ObservedGeneration: generation,
		LastTransitionTime: now,
	}
	if r.outcome.state == done {
		next.Status = metav1.ConditionTrue
	}
	old := meta.FindStatusCondition(*conditions, r.condition)
	same := old != nil && old.Status == next.Status && old.Reason == next.Reason
	if stable := r.outcome.stableMessage(); same && stable != "" && old.ObservedGeneration == generation && strings.HasPrefix(old.Message, stable) {
		next.Message = old.Message
	}
	same = same && old.Message == next.Message
	meta.SetStatusCondition(conditions, next)
	return !same
}
