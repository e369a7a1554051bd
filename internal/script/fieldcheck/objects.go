package fieldcheck

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/shape"
	"github.com/seatrial/seatrial/internal/sim"
)

// Reading checks the fields that a step looks at in its <object>, or in objects of its KIND.
func Reading(a *script.Args, u Usage, run func(*script.Scene) error) func(*script.Scene) error {
	return checkObjectFields(a, view{reads: true}, u, run)
}

// Writing checks the fields that a step changes in its <object>.
func Writing(a *script.Args, u Usage, run func(*script.Scene) error) func(*script.Scene) error {
	return checkObjectFields(a, view{}, u, run)
}

func checkObjectFields(a *script.Args, v view, u Usage, run func(*script.Scene) error) func(*script.Scene) error {
	written := a.Value("KIND")
	kindOf := func(s *script.Scene) (schema.GroupKind, error) {
		kind, err := objectref.FindKind(s, written)
		return kind.GroupKind(), err
	}
	v.contract = (&objectref.Reference{Kind: written}).Referrer()
	if v.contract == "" {
		mustSuit(a, u, v.of(definitionsNamed(a.Script, written)))
	} else {
		mustSuit(a, u, []shape.Kind{{Name: "Infra" + v.contract, Self: shape.AnyObject}})
		target := objectref.Read(a)
		kindOf = func(s *script.Scene) (schema.GroupKind, error) {
			key, err := objectref.Resolve(s, target)
			return key.GroupKind(), err
		}
	}
	return u.checkFirst(func(s *script.Scene) subject {
		kind, err := kindOf(s)
		if err != nil {
			// The step itself will say so.
			return subject{}
		}
		return subject{v.of(definitionsOf(a.Script, s, kind)), func() iter.Seq[document.Fields] { return objectHistory(s, kind) }}
	}, run)
}

// Overrides reads the doc string after "with:", which is merged into the infrastructure
// Cluster or Machine of one of some clouds. By custom the name of its kind ends in that word.
func Overrides(a *script.Args, suffix string, clouds ...string) document.Fields {
	fields := a.DocumentAfter("with:")
	if fields == nil {
		return nil
	}
	mustSuit(a, DocumentUsage(a), view{}.of(definitionsWhere(a.Script, func(d sim.Definition) bool {
		return strings.HasSuffix(d.Kind, suffix) && d.Cloud != "" && slices.Contains(clouds, d.Cloud)
	})))
	return fields
}

// MachineOverrides is Overrides for a machine, whose cloud is that of its cluster.
func MachineOverrides(a *script.Args) document.Fields {
	var clouds []string
	for _, definition := range a.Vocabulary.Subject.Clouds {
		clouds = append(clouds, definition.Name)
	}
	return Overrides(a, "Machine", clouds...)
}

// CheckOverrides checks what is merged into a fixture, now that its kind is known.
// The API server would refuse most mistakes too, but it never sees a null for an unknown field.
func CheckOverrides(s *script.Scene, kind schema.GroupVersionKind, overrides document.Fields) error {
	for _, served := range s.API.Server.Kinds.All() {
		if served.GroupVersionKind != kind {
			continue
		}
		fixture := view{}.of([]sim.Definition{{GroupVersionKind: kind, Schema: served.Schema}})[0]
		if mistakes := fixture.Check(overrides).Mistakes; len(mistakes) > 0 {
			return script.AsMistake(fmt.Errorf("the doc string is wrong: %w", mistakes[0]))
		}
	}
	return nil
}

// CheckManifests checks the fields of the whole objects that the step has read. Those within a List are left to the API server.
func CheckManifests(a *script.Args) {
	// The API server checks them again, so the run need not.
	if !a.Dry || a.Mistake != nil {
		return
	}
	documents, _ := document.Parse(a.Attachment.Text, a.Variables) // The step has parsed them once.
	for n, u := range documentUsages(a, len(documents)) {
		kind := (&unstructured.Unstructured{Object: documents[n]}).GroupVersionKind()
		mustSuit(a, u, view{}.of(definitionsWhere(a.Script, func(d sim.Definition) bool { return d.GroupVersionKind == kind })))
	}
}

// DocumentFor checks the document that the step has read against a kind, written as Kind or Kind.group.
func DocumentFor(a *script.Args, kind string) {
	name, _, _ := strings.Cut(kind, ".")
	objectref.CheckKind(a, name)
	mustSuit(a, DocumentUsage(a), view{}.of(definitionsNamed(a.Script, kind)))
}
