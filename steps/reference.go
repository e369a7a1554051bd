package steps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/script/grammar"
)

// reference is an <object>: a name, or else the oldest or newest with some labels.
type reference struct {
	kind            string
	namespace, name string
	labels          labels.Selector
	newest          bool
}

// object reads an <object>. It returns nil if the step has none.
func (a *args) object() *reference {
	if !a.has("KIND") {
		return nil
	}
	r := &reference{kind: a.Value("KIND"), newest: a.Chose("newest")}
	if r.referrer() == "" || a.has("LABEL") {
		a.kind()
	}
	if a.has("LABEL") {
		var err error
		if r.labels, err = labels.Parse(a.text("LABEL")); err != nil {
			a.refuse(fmt.Errorf(`%q is not a label: write "key=value"`, a.text("LABEL")))
		}
		return r
	}
	r.namespace, r.name = a.splitName("OBJECT")
	a.checkName(r.kind, r.namespace, r.name)
	if spells(r.kind, "Event") {
		a.refuse(errors.New(`the name of an Event cannot be known: write "has a Warning event", or count Event objects`))
	}
	return r
}

// named reads a <name> as that of one of Cluster API's kinds.
func (a *args) named(kind string) object.Key {
	namespace, name := a.splitName("NAME")
	if kind != "" {
		a.checkName(kind, namespace, name)
	}
	return object.NewKey(object.CoreKind(kind), cmp.Or(namespace, metav1.NamespaceDefault), name)
}

func (a *args) splitName(place string) (namespace, name string) {
	text := a.text(place)
	namespace, name, qualified := strings.Cut(text, "/")
	if !qualified {
		namespace, name = "", text
	}
	if name == "" || qualified && namespace == "" || strings.ContainsAny(name, "/ ") {
		a.refuse(fmt.Errorf(`%q is not a name: write "name" or "namespace/name"`, text))
	}
	return namespace, name
}

// kind reads a KIND.
func (a *args) kind() string {
	text := a.Value("KIND")
	name, _, _ := strings.Cut(text, ".")
	a.checkKind(name)
	if slices.ContainsFunc(neverShown, func(kind string) bool { return spells(text, kind) }) {
		a.refuse(fmt.Errorf("the API server keeps every %s to itself, so no step can see one", name))
	}
	return text
}

func (a *args) checkKind(name string) {
	if !slices.ContainsFunc(a.kinds, func(kind string) bool { return spells(name, kind) }) {
		a.refuse(fmt.Errorf("unknown kind %s: did you mean %s? To add a kind, apply its CRD first", name, grammar.Nearest(name, a.kinds)))
	}
}

// spells reports whether a word is a kind's name, singular or plural.
func spells(word, kind string) bool {
	return slices.ContainsFunc([]string{kind, kind + "s", kind + "es", strings.TrimSuffix(kind, "y") + "ies"},
		func(form string) bool { return strings.EqualFold(word, form) })
}

// kind finds the kind written as Kind or Kind.group.
func (s *scene) kind(text string) (world.Kind, error) {
	name, group, qualified := strings.Cut(text, ".")
	var found []world.Kind
	for _, kind := range s.Kinds() {
		if !spells(name, kind.Kind) || qualified && !strings.EqualFold(group, kind.Group) {
			continue
		}
		if kind.Group == "" || kind.Group == clusterv1.GroupVersion.Group {
			return kind, nil
		}
		if len(found) == 0 || found[0].Group != kind.Group {
			found = append(found, kind)
		}
	}
	switch len(found) {
	case 0:
		return world.Kind{}, mistaken(fmt.Errorf("the API server has no kind %s", text))
	case 1:
		return found[0], nil
	}
	return world.Kind{}, mistaken(fmt.Errorf("%s could be %s or %s: write the one you mean", text, found[0].GroupKind(), found[1].GroupKind()))
}

// noMatch is the error for a reference by label that no object fits.
type noMatch struct{ *reference }

func (n noMatch) Error() string { return fmt.Sprintf("no %s is labelled %q", n.kind, n.labels) }

// resolve finds the key that a reference means at this instant.
func (s *scene) resolve(r *reference) (object.Key, error) {
	if referrer := r.referrer(); referrer != "" {
		return s.infrastructureBehind(object.NewKey(object.CoreKind(referrer), cmp.Or(r.namespace, metav1.NamespaceDefault), r.name))
	}
	kind, err := s.kind(r.kind)
	switch {
	case err != nil:
		return object.Key{}, err
	case r.labels != nil:
		return s.byAge(kind, r)
	case kind.Namespaced:
		return object.NewKey(kind.GroupKind(), cmp.Or(r.namespace, metav1.NamespaceDefault), r.name), nil
	case r.namespace != "":
		return object.Key{}, mistaken(fmt.Errorf("a %s has no namespace: write %q", kind.Kind, r.name))
	}
	return object.NewKey(kind.GroupKind(), "", r.name), nil
}

// referrer returns Cluster for an InfraCluster and Machine for an InfraMachine, which
// stand for what the infrastructureRef of that object names. Any other kind gives "".
func (r *reference) referrer() string {
	return map[string]string{"infracluster": "Cluster", "inframachine": "Machine"}[strings.ToLower(r.kind)]
}

func (s *scene) infrastructureBehind(referrer object.Key) (object.Key, error) {
	if s.Last(referrer) == nil {
		return object.Key{}, s.neverExisted(referrer)
	}
	key, named := object.Infrastructure(s.Last(referrer))
	if !named {
		return key, fmt.Errorf("%s has no spec.infrastructureRef", referrer)
	}
	return key, nil
}

func (s *scene) byAge(kind world.Kind, r *reference) (object.Key, error) {
	candidates := slices.DeleteFunc(s.List(kind.GroupKind()), func(o *unstructured.Unstructured) bool {
		return !r.labels.Matches(labels.Set(o.GetLabels()))
	})
	if len(candidates) == 0 {
		return object.Key{}, neverHonest(noMatch{r})
	}
	slices.SortStableFunc(candidates, func(a, b *unstructured.Unstructured) int {
		return a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time)
	})
	if r.newest {
		slices.Reverse(candidates)
	}
	return object.KeyOf(candidates[0]), nil
}

// fetch returns the object that a reference means, which must exist.
func (s *scene) fetch(r *reference) (*unstructured.Unstructured, error) {
	key, err := s.resolve(r)
	if err != nil {
		return nil, notYet(err)
	}
	return s.existing(key)
}

func (s *scene) existing(key object.Key) (*unstructured.Unstructured, error) {
	if o := s.Get(key); o != nil {
		return o, nil
	}
	if s.Last(key) != nil {
		return nil, notYet(fmt.Errorf("%s is gone", key))
	}
	return nil, notYet(s.neverExisted(key))
}

func (s *scene) neverExisted(key object.Key) error {
	var others []string
	for _, o := range s.List(key.GroupKind()) {
		others = append(others, object.KeyOf(o).String())
	}
	if len(others) == 0 {
		return neverHonest(fmt.Errorf("%s has never existed", key))
	}
	return neverHonest(fmt.Errorf("%s has never existed; the nearest is %s", key, grammar.Nearest(key.String(), others)))
}

// objectOfKind reads an <object> that must be of one kind.
func (a *args) objectOfKind(kind string) *reference {
	r := a.object()
	if !spells(r.kind, kind) {
		a.refuse(fmt.Errorf("this step is about a %s, not a %s", kind, r.kind))
	}
	return r
}
