package objectref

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
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/grammar"
)

// OnObject makes an action or a check about the step's <object>, which must exist.
func OnObject(a *script.Args, do func(*script.Scene, *unstructured.Unstructured) error) func(*script.Scene) error {
	target := Read(a)
	return func(s *script.Scene) error {
		o, err := Fetch(s, target)
		if err != nil {
			return err
		}
		if err := do(s, o); err != nil {
			return script.About(object.KeyOf(o), err)
		}
		return nil
	}
}

// Reference is an <object>: a name, or else the oldest or newest with some labels.
type Reference struct {
	Kind            string
	namespace, name string
	Labels          labels.Selector
	newest          bool
}

// Read reads an <object>. It returns nil if the step has none.
func Read(a *script.Args) *Reference {
	if !a.Has("KIND") {
		return nil
	}
	r := &Reference{Kind: a.Value("KIND"), newest: a.Chose("newest")}
	if r.Referrer() == "" || a.Has("LABEL") {
		ReadKind(a)
	}
	if a.Has("LABEL") {
		var err error
		if r.Labels, err = labels.Parse(a.Text("LABEL")); err != nil {
			a.Refuse(fmt.Errorf(`%q is not a label: write "key=value"`, a.Text("LABEL")))
		}
		return r
	}
	r.namespace, r.name = splitName(a, "OBJECT")
	checkName(a, r.Kind, r.namespace, r.name)
	if NamesKind(r.Kind, "Event") {
		a.Refuse(errors.New(`the name of an Event cannot be known: write "has a Warning event", or count Event objects`))
	}
	return r
}

// Named reads a <name> as that of one of Cluster API's kinds.
func Named(a *script.Args, kind string) object.Key {
	namespace, name := splitName(a, "NAME")
	if kind != "" {
		checkName(a, kind, namespace, name)
	}
	return object.NewKey(object.CoreKind(kind), cmp.Or(namespace, metav1.NamespaceDefault), name)
}

func splitName(a *script.Args, place string) (namespace, name string) {
	text := a.Text(place)
	namespace, name, qualified := strings.Cut(text, "/")
	if !qualified {
		namespace, name = "", text
	}
	if name == "" || qualified && namespace == "" || strings.ContainsAny(name, "/ ") {
		a.Refuse(fmt.Errorf(`%q is not a name: write "name" or "namespace/name"`, text))
	}
	return namespace, name
}

// ReadKind reads a KIND.
func ReadKind(a *script.Args) string {
	text := a.Value("KIND")
	name, _, _ := strings.Cut(text, ".")
	CheckKind(a, name)
	if slices.ContainsFunc(neverShown, func(kind string) bool { return NamesKind(text, kind) }) {
		a.Refuse(fmt.Errorf("the API server keeps every %s to itself, so no step can see one", name))
	}
	return text
}

func CheckKind(a *script.Args, name string) {
	if !slices.ContainsFunc(a.Kinds, func(kind string) bool { return NamesKind(name, kind) }) {
		a.Refuse(fmt.Errorf("unknown kind %s: did you mean %s? To add a kind, apply its CRD first", name, grammar.Nearest(name, a.Kinds)))
	}
}

// NamesKind reports whether a word is a kind's name, singular or plural.
func NamesKind(word, kind string) bool {
	return slices.ContainsFunc([]string{kind, kind + "s", kind + "es", strings.TrimSuffix(kind, "y") + "ies"},
		func(form string) bool { return strings.EqualFold(word, form) })
}

// FindKind finds the kind written as Kind or Kind.group.
func FindKind(s *script.Scene, text string) (apiserver.Kind, error) {
	name, group, qualified := strings.Cut(text, ".")
	var found []apiserver.Kind
	for _, kind := range s.API.Server.Kinds.All() {
		if !NamesKind(name, kind.Kind) || qualified && !strings.EqualFold(group, kind.Group) {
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
		return apiserver.Kind{}, script.AsMistake(fmt.Errorf("the API server has no kind %s", text))
	case 1:
		return found[0], nil
	}
	return apiserver.Kind{}, script.AsMistake(fmt.Errorf("%s could be %s or %s: write the one you mean", text, found[0].GroupKind(), found[1].GroupKind()))
}

// NoMatch is the error for a reference by label that no object fits.
type NoMatch struct{ *Reference }

func (n NoMatch) Error() string { return fmt.Sprintf("no %s is labelled %q", n.Kind, n.Labels) }

// Resolve finds the key that a reference means at this instant.
func Resolve(s *script.Scene, r *Reference) (object.Key, error) {
	if referrer := r.Referrer(); referrer != "" {
		return infrastructureBehind(s, object.NewKey(object.CoreKind(referrer), cmp.Or(r.namespace, metav1.NamespaceDefault), r.name))
	}
	kind, err := FindKind(s, r.Kind)
	switch {
	case err != nil:
		return object.Key{}, err
	case r.Labels != nil:
		return byAge(s, kind, r)
	case kind.Namespaced:
		return object.NewKey(kind.GroupKind(), cmp.Or(r.namespace, metav1.NamespaceDefault), r.name), nil
	case r.namespace != "":
		return object.Key{}, script.AsMistake(fmt.Errorf("a %s has no namespace: write %q", kind.Kind, r.name))
	}
	return object.NewKey(kind.GroupKind(), "", r.name), nil
}

// Referrer returns Cluster for an InfraCluster and Machine for an InfraMachine, which
// stand for what the infrastructureRef of that object names. Any other kind gives "".
func (r *Reference) Referrer() string {
	return map[string]string{"infracluster": "Cluster", "inframachine": "Machine"}[strings.ToLower(r.Kind)]
}

func infrastructureBehind(s *script.Scene, referrer object.Key) (object.Key, error) {
	if s.Last(referrer) == nil {
		return object.Key{}, NeverExisted(s, referrer)
	}
	key, named := object.Infrastructure(s.Last(referrer))
	if !named {
		return key, fmt.Errorf("%s has no spec.infrastructureRef", referrer)
	}
	return key, nil
}

func byAge(s *script.Scene, kind apiserver.Kind, r *Reference) (object.Key, error) {
	candidates := slices.DeleteFunc(s.List(kind.GroupKind()), func(o *unstructured.Unstructured) bool {
		return !r.Labels.Matches(labels.Set(o.GetLabels()))
	})
	if len(candidates) == 0 {
		return object.Key{}, script.NeverSeen(NoMatch{r})
	}
	slices.SortStableFunc(candidates, func(a, b *unstructured.Unstructured) int {
		return a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time)
	})
	if r.newest {
		slices.Reverse(candidates)
	}
	return object.KeyOf(candidates[0]), nil
}

// Fetch returns the object that a reference means, which must exist.
func Fetch(s *script.Scene, r *Reference) (*unstructured.Unstructured, error) {
	key, err := Resolve(s, r)
	if err != nil {
		return nil, script.NotYet(err)
	}
	return Existing(s, key)
}

func Existing(s *script.Scene, key object.Key) (*unstructured.Unstructured, error) {
	if o := s.Get(key); o != nil {
		return o, nil
	}
	if s.Last(key) != nil {
		return nil, script.NotYet(fmt.Errorf("%s is gone", key))
	}
	return nil, script.NotYet(NeverExisted(s, key))
}

func NeverExisted(s *script.Scene, key object.Key) error {
	var others []string
	for _, o := range s.List(key.GroupKind()) {
		others = append(others, object.KeyOf(o).String())
	}
	if len(others) == 0 {
		return script.NeverSeen(fmt.Errorf("%s has never existed", key))
	}
	return script.NeverSeen(fmt.Errorf("%s has never existed; the nearest is %s", key, grammar.Nearest(key.String(), others)))
}

// ReadOfKind reads an <object> that must be of one kind.
func ReadOfKind(a *script.Args, kind string) *Reference {
	r := Read(a)
	if !NamesKind(r.Kind, kind) {
		a.Refuse(fmt.Errorf("this step is about a %s, not a %s", kind, r.Kind))
	}
	return r
}

// ResolveExpected resolves the object after "for". It need not exist yet, but if it
// never does then the name is wrong, and the step has tested nothing.
func ResolveExpected(s *script.Scene, r *Reference) (object.Key, error) {
	key, err := Resolve(s, r)
	if err == nil && s.Last(key) == nil && s.Prefix.Assuming {
		return key, NeverExisted(s, key)
	}
	if err == nil && s.Last(key) == nil && !slices.Contains(s.End.Expected, key) {
		s.End.Expected = append(s.End.Expected, key)
		s.AtEnd(func() error {
			if s.Last(key) == nil {
				return NeverExisted(s, key)
			}
			return nil
		})
	}
	return key, err
}
