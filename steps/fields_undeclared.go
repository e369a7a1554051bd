package steps

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/trace"
	"github.com/seatrial/seatrial/internal/shape"
	"github.com/seatrial/seatrial/internal/spelling"
)

// undeclaredNames are the names in a step that no schema can vouch for, such as the keys
// of labels. They are compared with what the scenario's objects have had in their place.
type undeclaredNames struct {
	kind  schema.GroupKind
	paths []shape.Path
}

// slip describes the first name that no object has had, though one has had a name much like it. With none it returns "".
func (u undeclaredNames) slip(s *scene) string {
	for _, path := range u.paths {
		parent, name := path[:len(path)-1], path[len(path)-1]
		if meant, found := spelling.Slip(name, s.namesSeen(u.kind, parent)); found {
			return fmt.Sprintf("no %s ever had %s: did you mean %s?", u.kind.Kind, path, parent.To(meant))
		}
	}
	return ""
}

// doubt keeps a step's error from counting as an honest "no" if a slip may be its cause.
func (u undeclaredNames) doubt(s *scene, err error) error {
	if err == nil || len(u.paths) == 0 || errors.As(err, &doubtful{}) {
		return err
	}
	return doubtful{err, func() string { return u.slip(s) }}
}

// namesSeen returns the names of the fields that objects of a kind have had at a path, sorted.
func (s *scene) namesSeen(kind schema.GroupKind, path shape.Path) []string {
	seen := map[string]bool{}
	note := func(content map[string]any) {
		for _, name := range path.NamesIn(content) {
			seen[name] = true
		}
	}
	for _, e := range s.Trace().Entries() {
		if e.Type == trace.Change && e.Change.New != nil && e.Object.GroupKind() == kind {
			note(e.Change.New.Object)
		}
	}
	// The trace lacks what was there from the start, and the Nodes of workload clusters.
	for _, o := range s.List(kind) {
		note(o.Object)
	}
	return slices.Sorted(maps.Keys(seen))
}
