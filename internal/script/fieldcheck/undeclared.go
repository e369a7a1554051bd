package fieldcheck

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/shape"
	"github.com/seatrial/seatrial/internal/spelling"
	"github.com/seatrial/seatrial/internal/trace"
)

// undeclaredNames are the names in a claim that no schema lists, such as the keys of
// labels. They are compared with what the scenario's objects or resources have had in their place.
type undeclaredNames struct {
	paths   []shape.Path
	history func() iter.Seq[document.Fields]
}

func (u Usage) undeclaredIn(about subject) undeclaredNames {
	for _, kind := range about.kinds {
		if findings := u.check(kind); len(findings.Mistakes) == 0 && !u.writes {
			return undeclaredNames{findings.Undeclared, about.history}
		}
	}
	return undeclaredNames{}
}

// warnAtEnd gives the running step a warning if one of the names turns out to be a slip.
func (u undeclaredNames) warnAtEnd(s *script.Scene) {
	if len(u.paths) > 0 {
		s.WarnAtEnd(u.slip)
	}
}

// markError keeps a step's error from counting as a plain failure if a typing error may be its cause.
func (u undeclaredNames) markError(err error) error {
	if err == nil || len(u.paths) == 0 || errors.As(err, &script.MaybeTypoError{}) {
		return err
	}
	return script.MaybeTypo(err, u.slip)
}

// slip describes the first name that was never there, though one much like it was. With none it returns "".
func (u undeclaredNames) slip() string {
	history := u.history()
	for _, path := range u.paths {
		parent, name := path[:len(path)-1], path[len(path)-1]
		seen := map[string]bool{}
		for state := range history {
			for _, other := range parent.NamesIn(state) {
				seen[other] = true
			}
		}
		if meant, found := spelling.Slip(name, slices.Sorted(maps.Keys(seen))); found {
			return fmt.Sprintf("%s was never there: did you mean %s?", path, parent.To(meant))
		}
	}
	return ""
}

func objectHistory(s *script.Scene, kind schema.GroupKind) iter.Seq[document.Fields] {
	return func(yield func(document.Fields) bool) {
		for o := range objectref.History(s, kind) {
			if !yield(o.Object) {
				return
			}
		}
		// The trace lacks what was there from the start, and the Nodes of workload clusters.
		for _, o := range s.List(kind) {
			if !yield(o.Object) {
				return
			}
		}
	}
}

func resourceHistory(s *script.Scene, kind fakecloud.Kind) iter.Seq[document.Fields] {
	return func(yield func(document.Fields) bool) {
		for e := range s.World.Trace.Of(trace.Resource) {
			var state document.Fields
			if e.Resource.Kind == kind && json.Unmarshal(e.Resource.Resource.JSON, &state) == nil && !yield(state) {
				return
			}
		}
	}
}
