package clustersteps

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/script/write"
	"github.com/seatrial/seatrial/internal/trace"
)

// Copies returns the steps that create objects again, from those that the scenario has had.
func Copies() []script.Definition {
	return []script.Definition{{
		Wording: `I repeat the objects of namespace "FROM" in namespace "TO"`,
		Help: "Each object that steps have created in the one, and that is still there, is created in the other with the same name, as it first was. " +
			"A field `namespace` that names the one then names the other. Credentials are the same, so the namesakes share an account.",
		Example: `I repeat the objects of namespace "default" in namespace "other"`,
		Act: func(a *script.Args) script.Action {
			from, to := a.Text("FROM"), a.Text("TO")
			return func(s *script.Scene) error { return repeatObjects(s, from, to) }
		},
	}, {
		Wording: `I put <object> back`,
		Help:    "If it is gone, it is created as it last was, with no owners, finalizers or status. If it is still there, nothing is done.",
		Example: `I put Secret "demo-credentials" back`,
		Act: func(a *script.Args) script.Action {
			which := objectref.Read(a)
			return func(s *script.Scene) error { return putBack(s, which) }
		},
	}}
}

func repeatObjects(s *script.Scene, from, to string) error {
	originals := asFirstCreated(s, from)
	if len(originals) == 0 {
		return fmt.Errorf("the namespace %q has no object that a step created", from)
	}
	if err := write.EnsureNamespace(s, to); err != nil {
		return err
	}
	newUIDs := map[types.UID]types.UID{}
	for _, o := range originals {
		namesake := asNew(o)
		namesake.SetManagedFields(nil)
		renameNamespace(namesake.Object, from, to)
		namesake.SetOwnerReferences(ownersAnew(namesake, newUIDs))
		if err := s.API.Client.Create(s.Context, namesake); err != nil {
			return fmt.Errorf("creating %s: %w", object.KeyOf(namesake), err)
		}
		newUIDs[o.GetUID()] = namesake.GetUID()
	}
	return nil
}

// asFirstCreated returns the objects that steps created in a namespace and that still exist, oldest first.
func asFirstCreated(s *script.Scene, namespace string) (created []*unstructured.Unstructured) {
	var seen []object.Key
	for _, e := range s.World.Trace.Outline() {
		if e.Type != trace.Change || e.Site != s.API.Site || e.Workload != "" || e.Object.Namespace != namespace || slices.Contains(seen, e.Object) {
			continue
		}
		// A move or a restore creates anew what a controller first made, and the namesake's controllers will make their own.
		seen = append(seen, e.Object)
		if e.Actor == trace.Scenario && e.Change.Old == nil && s.Get(e.Object) != nil {
			created = append(created, e.Change.New)
		}
	}
	return created
}

func renameNamespace(value any, from, to string) {
	switch node := value.(type) {
	case map[string]any:
		if node["namespace"] == from {
			node["namespace"] = to
		}
		for _, field := range node {
			renameNamespace(field, from, to)
		}
	case []any:
		for _, item := range node {
			renameNamespace(item, from, to)
		}
	}
}

func putBack(s *script.Scene, which *objectref.Reference) error {
	key, err := objectref.Resolve(s, which)
	switch {
	case err != nil || s.Get(key) != nil:
		return err
	case s.Last(key) == nil:
		return objectref.NeverExisted(s, key)
	}
	o := asNew(s.Last(key))
	o.SetOwnerReferences(nil)
	o.SetFinalizers(nil)
	delete(o.Object, "status")
	return recreate(s, o)
}
