package objectsteps

import (
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/trace"
	"github.com/seatrial/seatrial/steps/internal/readiness"
)

func conditionAssertions() []script.Definition {
	return []script.Definition{{
		Wording: `<object> is[ not] ready`,
		Help: "Its Ready condition is, or is not, True; without one, Available, and then status.ready. A MachineSet is ready when all its replicas are. " +
			"A True that was reported for an older generation of the spec is neither ready nor not ready. " +
			"The object must exist, and a kind that can have none of these is an error.",
		Example:    `Machine "demo-cp-0" is ready`,
		InWorkload: true,
		Assert: func(a *script.Args) script.Check {
			target, wanted := objectref.Read(a), !a.Chose("not")
			var key object.Key
			warnIfNeverReady := script.OnFirstUse(func(s *script.Scene) { s.WarnAtEnd(func() string { return readiness.NeverSaysIfReady(s, key) }) })
			return func(s *script.Scene) (err error) {
				if key, err = objectref.Resolve(s, target); err != nil {
					return err
				}
				if !wanted {
					warnIfNeverReady(s)
				}
				return readiness.Check(s, key, wanted)
			}
		},
	}, {
		Wording:    `<object> has condition TYPE=STATUS[ with reason REASON][ (with|and|and with) message containing "TEXT"]`,
		Help:       "The condition is found by its type.",
		Example:    `Machine "demo-cp-0" has condition Ready=False with reason Deleting`,
		Assert:     haveCondition,
		InWorkload: true,
	}, {
		Wording: `<object> has a (Warning|Normal) event REASON`,
		Help:    "A controller has emitted such an Event about it, at any time so far.",
		Example: `Machine "demo-cp-0" has a Warning event CreateError`,
		Relax:   script.WaitOptionally,
		Assert: func(a *script.Args) script.Check {
			wanted := "Normal " + a.Value("REASON")
			if a.Chose("warning") {
				wanted = "Warning " + a.Value("REASON")
			}
			return objectref.OnObject(a, func(s *script.Scene, o *unstructured.Unstructured) error {
				return haveEvent(s, object.KeyOf(o), wanted)
			})
		},
	}}
}

func haveCondition(a *script.Args) script.Check {
	wanted := object.Condition{Type: a.Value("TYPE"), Status: a.Value("STATUS"), Reason: a.Value("REASON"), Message: a.Text("TEXT")}
	if !slices.Contains([]string{"true", "false", "unknown"}, strings.ToLower(wanted.Status)) {
		a.Refuse(errors.New("the status of a condition is True, False or Unknown"))
	}
	return objectref.OnObject(a, func(s *script.Scene, o *unstructured.Unstructured) error {
		actual, present := object.FindCondition(o, wanted.Type)
		switch {
		case !present:
			return script.MaybeMisspelt(script.Mismatch(wanted.String(), "it has no condition "+wanted.Type), strings.ToLower(wanted.Type), func() []string { return conditionTypes(s) })
		case wanted.Reason != "" && !strings.EqualFold(actual.Reason, wanted.Reason):
			return script.MaybeMisspelt(script.Mismatch(wanted.String(), actual.String()), strings.ToLower(wanted.Reason), func() []string { return reasons(s) })
		case !strings.EqualFold(actual.Status, wanted.Status), !strings.Contains(actual.Message, wanted.Message):
			return script.Mismatch(wanted.String(), actual.String())
		}
		return nil
	})
}

// conditionTypes returns those that any object has had, and those of Cluster API's contract, in lower case.
func conditionTypes(s *script.Scene) []string {
	types := []string{"ready", "available", "paused"}
	for _, e := range s.World.Trace.Outline() {
		if e.Type == trace.Condition {
			types = append(types, strings.ToLower(e.Condition.Type))
		}
	}
	return types
}

// reasons returns those that any condition or Event has given, in lower case.
func reasons(s *script.Scene) (reasons []string) {
	for _, e := range s.World.Trace.Outline() {
		switch e.Type {
		case trace.Condition:
			reasons = append(reasons, strings.ToLower(e.Condition.Reason))
		case trace.Event:
			reasons = append(reasons, strings.ToLower(e.Event.Reason))
		}
	}
	return reasons
}

func haveEvent(s *script.Scene, key object.Key, wanted string) error {
	var others []string
	for _, e := range s.World.Trace.Outline() {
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
		return script.Mismatch(wanted, "it has no events")
	}
	_, reason, _ := strings.Cut(wanted, " ")
	return script.MaybeMisspelt(script.Mismatch(wanted, script.ListSome(others)), strings.ToLower(reason), func() []string { return reasons(s) })
}
