package steps

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/shape"
)

// reading checks the fields that a step looks at in its <object>, or in objects of its KIND.
func (a *args) reading(u usage, run func(*scene) error) func(*scene) error {
	return a.checkObjectFields(view{reads: true}, u, run)
}

// writing checks the fields that a step changes in its <object>.
func (a *args) writing(u usage, run func(*scene) error) func(*scene) error {
	return a.checkObjectFields(view{}, u, run)
}

func (a *args) checkObjectFields(v view, u usage, run func(*scene) error) func(*scene) error {
	written := a.Value("KIND")
	kindOf := func(s *scene) (schema.GroupKind, error) {
		kind, err := s.kind(written)
		return kind.GroupKind(), err
	}
	if v.contract = (&reference{kind: written}).referrer(); v.contract == "" {
		a.mustSuit(u, v.of(a.definitionsNamed(written)))
	} else {
		a.mustSuit(u, []shape.Kind{{Name: "Infra" + v.contract, Self: shape.AnyObject}})
		target := a.object()
		kindOf = func(s *scene) (schema.GroupKind, error) {
			key, err := s.resolve(target)
			return key.GroupKind(), err
		}
	}
	return u.checkFirst(func(s *scene) subject {
		kind, err := kindOf(s)
		if err != nil {
			// The step itself will say so.
			return subject{}
		}
		return subject{v.of(a.definitionsOf(s, kind)), func() []document.Fields { return s.objectHistory(kind) }}
	}, run)
}

// overrides reads the doc string after "with:", which is merged into the infrastructure
// Cluster or Machine of one of some kits. By custom the name of its kind ends in that word.
func (a *args) overrides(suffix string, kits ...Kit) document.Fields {
	fields := a.documentAfter("with:")
	if fields == nil {
		return nil
	}
	a.mustSuit(a.documentUsage(), view{}.of(a.definitionsWhere(func(d world.Definition) bool {
		return strings.HasSuffix(d.Kind, suffix) && slices.ContainsFunc(kits, func(kit Kit) bool { return kit.Cloud != "" && kit.Name == d.Family })
	})))
	return fields
}

// machineOverrides is overrides for a machine, whose cloud is that of its cluster.
func (a *args) machineOverrides() document.Fields {
	return a.overrides("Machine", a.engine.options.Kits...)
}

// checkOverrides checks what is merged into a fixture, now that its kind is known.
// The API server would refuse most mistakes too, but it never sees a null for an unknown field.
func (s *scene) checkOverrides(kind schema.GroupVersionKind, overrides document.Fields) error {
	for _, served := range s.Kinds() {
		if served.GroupVersionKind != kind {
			continue
		}
		fixture := view{}.of([]world.Definition{{GroupVersionKind: kind, Schema: served.Schema}})[0]
		if mistakes := fixture.Check(overrides).Mistakes; len(mistakes) > 0 {
			return mistaken(fmt.Errorf("the doc string is wrong: %w", mistakes[0]))
		}
	}
	return nil
}

// checkManifests checks the fields of the whole objects that the step has read. Those within a List are left to the API server.
func (a *args) checkManifests() {
	// The API server checks them again, so the run need not.
	if !a.dry || a.mistake != nil {
		return
	}
	documents, _ := document.Parse(a.attachment.text, a.variables) // The step has parsed them once.
	for n, u := range a.documentUsages(len(documents)) {
		kind := (&unstructured.Unstructured{Object: documents[n]}).GroupVersionKind()
		a.mustSuit(u, view{}.of(a.definitionsWhere(func(d world.Definition) bool { return d.GroupVersionKind == kind })))
	}
}
