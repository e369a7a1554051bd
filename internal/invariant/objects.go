package invariant

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/made"
	"github.com/seatrial/seatrial/internal/trace"
)

// AboutObjects returns the invariants for an operator that makes objects. In them, leak and duplicate are about those too.
func AboutObjects(all []Invariant, s ObjectState) []Invariant {
	return append([]Invariant{leakedObjects(s), duplicateObjects(s)}, all...)
}

// leakedObjects: at the end, no object has outlived all those that it was made for.
func leakedObjects(s ObjectState) Invariant {
	const name = "leak"
	book := newObjectBook(s)
	return Invariant{Name: name, Observe: book.observe, AtEnd: func() error {
		var leaks []error
		for _, m := range book.live() {
			exists := func(key object.Key) bool { return s.Get(key) != nil }
			switch {
			// Garbage collection takes an object with its last owner, so one that names an owner is looked after.
			case len(s.Get(m.key).GetOwnerReferences()) > 0 || m.retained || slices.ContainsFunc(m.users, exists):
			case m.certain || !slices.ContainsFunc(m.candidates, exists):
				leaks = append(leaks, m.leak())
			case slices.ContainsFunc(m.candidates, func(key object.Key) bool { return !exists(key) }):
				s.Doubt(name, fmt.Sprintf("nothing says which object the operator made %s for, and one that it could be is gone", m.key))
			}
		}
		return errors.Join(leaks...)
	}}
}

// duplicateObjects: at the end, no object has had the same thing made for it twice, under two generated names.
func duplicateObjects(s ObjectState) Invariant {
	const name = "duplicate"
	type slot struct {
		// like is the object's key, with the stem in place of its name.
		like, maker object.Key
		content     string
	}
	book := newObjectBook(s)
	return Invariant{Name: name, Observe: book.observe, AtEnd: func() error {
		filled := map[slot][]object.Key{}
		for _, m := range book.live() {
			o := s.Get(m.key)
			at := slot{like: m.key, content: strings.Join(made.Content(o), "\n")}
			at.like.Name = made.Stem(o)
			if m.certain {
				at.maker = m.users[0]
			}
			filled[at] = append(filled[at], m.key)
			alike := filled[at]
			switch {
			case at.like.Name == "" || len(alike) == 1:
			case !m.certain:
				s.Doubt(name, fmt.Sprintf("%s and %s are alike, and nothing says which objects they were made for", alike[0], m.key))
			case !asksForAtLeast(s.Last(at.maker), len(alike)):
				return fmt.Errorf("%s has a %s twice over: %s and %s", at.maker, m.key.Kind, alike[0].Name, m.key.Name)
			}
		}
		return nil
	}}
}

// quantity matches the names of the fields by which a spec asks for several of a thing.
var quantity = regexp.MustCompile(`(?i)replicas|count|size|instances|members|parallelism|completions`)

// asksForAtLeast reports whether an object's spec has such a field, at any depth, with at least a number in it.
func asksForAtLeast(o *unstructured.Unstructured, number int) bool {
	var asks func(name string, value any) bool
	asks = func(name string, value any) bool {
		switch v := value.(type) {
		case int64:
			return quantity.MatchString(name) && v >= int64(number)
		case []any:
			return slices.ContainsFunc(v, func(item any) bool { return asks(name, item) })
		case map[string]any:
			return slices.ContainsFunc(slices.Collect(maps.Keys(v)), func(field string) bool { return asks(field, v[field]) })
		}
		return false
	}
	return o != nil && asks("spec", o.Object["spec"])
}

// isOrphaning reports whether someone other than the operator has taken an object from its owners, as a deletion that orphans does.
func isOrphaning(e *trace.Entry) bool {
	change := e.Change
	return e.Actor != trace.Operator && change.Old != nil && change.New != nil && len(change.New.GetOwnerReferences()) < len(change.Old.GetOwnerReferences())
}
