package contractsteps

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/trace"
	"github.com/seatrial/seatrial/steps/internal/clusterctl"
)

func haveAllMovable(s *script.Scene, key object.Key) error {
	if _, err := objectref.Existing(s, key); err != nil {
		return err
	}
	plan, operators := clusterctl.PlanMove(s, key.Namespace), operatorsObjects(s)
	var missed []string
	for _, left := range plan.Left {
		key := object.KeyOf(left)
		needs := func(moved *unstructured.Unstructured) bool { return refersTo(moved.Object["spec"], key) }
		if operators.Has(key) || slices.ContainsFunc(plan.Moved, needs) {
			missed = append(missed, key.String())
		}
	}
	if len(missed) > 0 {
		return script.Mismatch("nothing", script.ListSome(missed))
	}
	return nil
}

// operatorsObjects returns those that the operator has created, or has changed and that have a finalizer now.
func operatorsObjects(s *script.Scene) sets.Set[object.Key] {
	keys := sets.New[object.Key]()
	for _, e := range s.World.Trace.Outline() {
		if e.Type != trace.Change || e.Actor != trace.Operator {
			continue
		}
		if o := s.Get(e.Object); o != nil && (e.Change.Old == nil || len(o.GetFinalizers()) > 0) {
			keys.Insert(e.Object)
		}
	}
	return keys
}

// refersTo reports whether part of a spec names an object. Providers share no form of
// reference, so any text that is the name counts, unless it is known to be that of another kind.
func refersTo(part any, key object.Key) bool {
	switch part := part.(type) {
	case string:
		return part == key.Name
	case []any:
		return slices.ContainsFunc(part, func(item any) bool { return refersTo(item, key) })
	case document.Fields:
		for field, value := range part {
			ofOtherKind := field == "clusterName" || field == "name" && part["kind"] != nil && part["kind"] != key.Kind
			if !ofOtherKind && refersTo(value, key) {
				return true
			}
		}
	}
	return false
}
