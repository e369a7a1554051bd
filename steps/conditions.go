package steps

import (
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

func conditionAssertions() []step {
	return []step{{
		wording: `<object> is[ not] ready`,
		help: "Its Ready condition is, or is not, True; without one, Available, and then status.ready. A MachineSet is ready when all its replicas are. " +
			"A True that was reported for an older generation of the spec is neither ready nor not ready. " +
			"The object must exist, and a kind that can have none of these is an error.",
		example: `StackitCluster "demo" is ready`,
		assert: func(a *args) check {
			target, wanted := a.object(), !a.Chose("not")
			var key object.Key
			watch := firstUse(func(s *scene) { s.warnAtEnd(func() string { return s.neverSaysIfReady(key) }) })
			return func(s *scene) (err error) {
				if key, err = s.resolve(target); err != nil {
					return err
				}
				if !wanted {
					watch(s)
				}
				return s.beReady(key, wanted)
			}
		},
	}, {
		wording: `<object> has condition TYPE=STATUS[ with reason REASON][ (with|and|and with) message containing "TEXT"]`,
		help:    "The condition is found by its type.",
		example: `StackitCluster "demo" has condition Ready=False with reason Deleting`,
		assert:  haveCondition,
	}, {
		wording: `<object> has a (Warning|Normal) event REASON`,
		help:    "A controller has emitted such an Event about it, at any time so far.",
		example: `LinodeCluster "demo" has a Warning event CreateError`,
		relax:   mayNeverHold,
		assert: func(a *args) check {
			wanted := "Normal " + a.Value("REASON")
			if a.Chose("warning") {
				wanted = "Warning " + a.Value("REASON")
			}
			return onObject(a, func(s *scene, o *unstructured.Unstructured) error { return s.haveEvent(object.KeyOf(o), wanted) })
		},
	}}
}

func haveCondition(a *args) check {
	wanted := object.Condition{Type: a.Value("TYPE"), Status: a.Value("STATUS"), Reason: a.Value("REASON"), Message: a.text("TEXT")}
	if !slices.Contains([]string{"true", "false", "unknown"}, strings.ToLower(wanted.Status)) {
		a.refuse(errors.New("the status of a condition is True, False or Unknown"))
	}
	return onObject(a, func(s *scene, o *unstructured.Unstructured) error {
		actual, present := object.FindCondition(o, wanted.Type)
		switch {
		case !present:
			return unlessMisspelt(mismatch{wanted.String(), "it has no condition " + wanted.Type}, strings.ToLower(wanted.Type), s.conditionTypes)
		case wanted.Reason != "" && !strings.EqualFold(actual.Reason, wanted.Reason):
			return unlessMisspelt(mismatch{wanted.String(), actual.String()}, strings.ToLower(wanted.Reason), s.reasons)
		case !strings.EqualFold(actual.Status, wanted.Status), !strings.Contains(actual.Message, wanted.Message):
			return mismatch{wanted.String(), actual.String()}
		}
		return nil
	})
}

// conditionTypes returns those that any object has had, and those of Cluster API's contract, in lower case.
func (s *scene) conditionTypes() []string {
	types := []string{"ready", "available", "paused"}
	for _, e := range s.Trace().Entries() {
		if e.Type == trace.Condition {
			types = append(types, strings.ToLower(e.Condition.Type))
		}
	}
	return types
}

// reasons returns those that any condition or Event has given, in lower case.
func (s *scene) reasons() (reasons []string) {
	for _, e := range s.Trace().Entries() {
		switch e.Type {
		case trace.Condition:
			reasons = append(reasons, strings.ToLower(e.Condition.Reason))
		case trace.Event:
			reasons = append(reasons, strings.ToLower(e.Event.Reason))
		}
	}
	return reasons
}

func (s *scene) haveEvent(key object.Key, wanted string) error {
	var others []string
	for _, e := range s.Trace().Entries() {
		if e.Type != trace.Event || e.Object != key {
			continue
		}
		event := e.Event.Type + " " + e.Event.Reason
		if strings.EqualFold(event, wanted) {
			return nil
		}
		if !slices.Contains(others, event) {
			others = append(others, event)
		}
	}
	if len(others) == 0 {
		return mismatch{wanted, "it has no events"}
	}
	_, reason, _ := strings.Cut(wanted, " ")
	return unlessMisspelt(mismatch{wanted, some(others)}, strings.ToLower(reason), s.reasons)
}
