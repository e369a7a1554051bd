package steps

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/trace"
	"github.com/seatrial/seatrial/harness/world"
)

func conditionAssertions() []step {
	return []step{{
		wording: `<object> is[ not] ready`,
		help: "Its Ready condition is, or is not, True; without one, Available, and then status.ready. " +
			"The object must exist, and a kind that can have none of these is an error.",
		example: `StackitCluster "demo" is ready`,
		assert: func(a *args) check {
			target, wanted := a.object(), !a.Chose("not")
			return func(s *scene) error {
				key, err := s.resolve(target)
				if err != nil {
					return err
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

func (s *scene) beReady(key object.Key, wanted bool) error {
	o, err := s.existing(key)
	if err != nil {
		return err
	}
	if kind, _ := s.Kind(key.GroupKind()); !s.canBeReady(kind) {
		return fmt.Errorf("a %s has no conditions and no status.ready, so it is neither ready nor not ready", key.Kind)
	}
	ready, evidence := readiness(o)
	switch {
	case ready == wanted:
		return nil
	case wanted:
		return about{key, mismatch{key.String() + " is ready", evidence}}
	}
	return about{key, mismatch{key.String() + " is not ready", evidence}}
}

func readiness(o *unstructured.Unstructured) (ready bool, evidence string) {
	for _, conditionType := range []string{"Ready", "Available"} {
		if condition, ok := object.FindCondition(o, conditionType); ok {
			return condition.Status == "True", condition.String()
		}
	}
	if object.Flag(o, "status", "ready") {
		return true, "status.ready is true"
	}
	return false, "it has no Ready condition yet, and status.ready is not true"
}

func (s *scene) canBeReady(kind world.Kind) bool {
	if kind.Schema != nil {
		status, declared := kind.Schema.Properties["status"]
		if !declared {
			return ptr.Deref(kind.Schema.XPreserveUnknownFields, false)
		}
		_, conditions := status.Properties["conditions"]
		_, ready := status.Properties["ready"]
		return conditions || ready || ptr.Deref(status.XPreserveUnknownFields, false)
	}
	builtIn, err := s.Client().Scheme().New(kind.GroupVersionKind)
	if err != nil {
		return false
	}
	status := reflect.ValueOf(builtIn).Elem().FieldByName("Status")
	return status.Kind() == reflect.Struct && status.FieldByName("Conditions").IsValid()
}

func haveCondition(a *args) check {
	wanted := object.Condition{Type: a.Value("TYPE"), Status: a.Value("STATUS"), Reason: a.Value("REASON"), Message: a.text("TEXT")}
	if !slices.Contains([]string{"true", "false", "unknown"}, strings.ToLower(wanted.Status)) {
		a.refuse(errors.New("the status of a condition is True, False or Unknown"))
	}
	return onObject(a, func(_ *scene, o *unstructured.Unstructured) error {
		actual, present := object.FindCondition(o, wanted.Type)
		switch {
		case !present:
			return mismatch{wanted.String(), "it has no condition " + wanted.Type}
		case !strings.EqualFold(actual.Status, wanted.Status),
			wanted.Reason != "" && !strings.EqualFold(actual.Reason, wanted.Reason),
			!strings.Contains(actual.Message, wanted.Message):
			return mismatch{wanted.String(), actual.String()}
		}
		return nil
	})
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
	return mismatch{wanted, some(others)}
}
