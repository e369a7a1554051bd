package objectref

import (
	"fmt"
	"iter"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/spelling"
	"github.com/seatrial/seatrial/internal/trace"
)

// History yields each state that an object of a kind has had.
func History(s *script.Scene, kind schema.GroupKind) iter.Seq[*unstructured.Unstructured] {
	return func(yield func(*unstructured.Unstructured) bool) {
		for e := range s.World.Trace.Of(trace.Change) {
			if e.Change.New != nil && e.Object.GroupKind() == kind && !yield(e.Change.New) {
				return
			}
		}
	}
}

// EverStored returns each object of a kind that has had a state in the scenario, the oldest first.
func EverStored(s *script.Scene, kind schema.GroupKind) (keys []object.Key) {
	seen := map[object.Key]bool{}
	for _, e := range s.World.Trace.Outline() {
		if e.Type == trace.Change && e.Change.New != nil && e.Object.GroupKind() == kind && !seen[e.Object] {
			seen[e.Object] = true
			keys = append(keys, e.Object)
		}
	}
	return keys
}

// NearMiss says which object may be meant by a key that no object has had, or returns "".
func NearMiss(s *script.Scene, key object.Key) string {
	var names, namespaces []string
	for _, other := range EverStored(s, key.GroupKind()) {
		if other == key {
			return ""
		}
		if other.Namespace == key.Namespace {
			names = append(names, other.Name)
		} else if other.Name == key.Name {
			namespaces = append(namespaces, other.Namespace)
		}
	}
	meant := key
	if name, found := spelling.Slip(key.Name, names); found {
		meant.Name = name
	} else if len(namespaces) > 0 && key.Namespace == metav1.NamespaceDefault {
		meant.Namespace = namespaces[0]
	} else if namespace, found := spelling.Slip(key.Namespace, namespaces); found {
		meant.Namespace = namespace
	} else {
		return UnusedKind(s, key.GroupKind())
	}
	return fmt.Sprintf("%s never existed, but %s did: is that the one meant?", key, meant)
}

// NearLabel says which label may be meant by a selector that no object of a kind has matched, or returns "".
func NearLabel(s *script.Scene, kind schema.GroupKind, selector labels.Selector) string {
	everSet := sets.New[string]()
	for o := range History(s, kind) {
		if selector.Matches(labels.Set(o.GetLabels())) {
			return ""
		}
		for key, value := range o.GetLabels() {
			everSet.Insert(key, key+"="+value)
		}
	}
	seen := sets.List(everSet)
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		if meant, found := spelling.Slip(requirement.String(), seen); found {
			return fmt.Sprintf("no %s was ever labelled %q: did you mean %q?", kind.Kind, requirement.String(), meant)
		}
	}
	return UnusedKind(s, kind)
}

// UnusedKind says so if a kind belongs to controllers that had nothing to do while others did, or returns "".
func UnusedKind(s *script.Scene, kind schema.GroupKind) string {
	family, known := s.World.Blueprint.FamilyOf(kind)
	used := FamiliesInUse(s)
	if !known || len(used) == 0 || slices.ContainsFunc(used, func(other driver.Family) bool { return other.Name == family.Name }) {
		return ""
	}
	return fmt.Sprintf("%s is a kind of the %s controllers, which this scenario never used, so none could appear", kind.Kind, family.Name)
}

// WarnIfMistyped warns at the end if an object is absent only because its reference is mistyped.
func WarnIfMistyped(s *script.Scene, r *Reference) {
	if r.Labels == nil {
		if key, err := Resolve(s, r); err == nil {
			s.WarnAtEnd(func() string { return NearMiss(s, key) })
		}
		return
	}
	if kind, err := FindKind(s, r.Kind); err == nil {
		s.WarnAtEnd(func() string { return NearLabel(s, kind.GroupKind(), r.Labels) })
	}
}

// FamiliesInUse returns the families of whose kinds the scenario has stored an object.
func FamiliesInUse(s *script.Scene) (used []driver.Family) {
	for _, e := range s.World.Trace.Outline() {
		if e.Type != trace.Change || e.Change.Old != nil {
			continue
		}
		family, known := s.World.Blueprint.FamilyOf(e.Object.GroupKind())
		if known && !slices.ContainsFunc(used, func(other driver.Family) bool { return other.Name == family.Name }) {
			used = append(used, family)
		}
	}
	return used
}
