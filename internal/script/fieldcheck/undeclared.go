package fieldcheck

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/shape"
	"github.com/seatrial/seatrial/internal/spelling"
	"github.com/seatrial/seatrial/internal/trace"
)

// undeclaredNames are the names in a claim that no schema lists, such as the keys of
// labels. They are compared with what the scenario's objects or resources have had in their place.
type undeclaredNames struct {
	paths   []shape.Path
	history func() []document.Fields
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
		for _, state := range history {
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

func objectHistory(s *script.Scene, kind schema.GroupKind) (states []document.Fields) {
	for _, e := range s.World.Trace.Entries() {
		if e.Type == trace.Change && e.Change.New != nil && e.Object.GroupKind() == kind {
			states = append(states, e.Change.New.Object)
		}
	}
	// The trace lacks what was there from the start, and the Nodes of workload clusters.
	for _, o := range s.List(kind) {
		states = append(states, o.Object)
	}
	return states
}

func resourceHistory(s *script.Scene, kind fakecloud.Kind) (states []document.Fields) {
	for _, e := range s.World.Trace.Entries() {
		var state document.Fields
		if e.Type == trace.Resource && e.Resource.Kind == kind && json.Unmarshal(e.Resource.Resource.JSON, &state) == nil {
			states = append(states, state)
		}
	}
	return states
}
