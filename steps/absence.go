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
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/spelling"
	"github.com/seatrial/seatrial/internal/trace"
)

// neverShown are the kinds that the API server keeps for itself or works out on request. No step sees one.
var neverShown = []string{"APIService", "ComponentStatus", "FlowSchema", "IPAddress", "PriorityLevelConfiguration", "RangeAllocation", "ServiceCIDR"}

// freelyNamed are the kinds whose names need not be DNS names.
var freelyNamed = []string{"CertificateSigningRequest", "ClusterRole", "ClusterRoleBinding", "ClusterTrustBundle", "Event", "Role", "RoleBinding"}

// checkName refuses a name that the API server would, since no such object can ever be there.
func (a *args) checkName(kind, namespace, name string) {
	if a.dry && strings.Contains(namespace+name, "${") {
		return
	}
	if namespace != "" && len(validation.IsDNS1123Label(namespace)) > 0 {
		a.refuse(fmt.Errorf("no namespace can be called %q: use lower-case letters, digits and hyphens", namespace))
	}
	kind, _, _ = strings.Cut(kind, ".")
	free := slices.ContainsFunc(freelyNamed, func(known string) bool { return spells(kind, known) })
	if !free && len(validation.IsDNS1123Subdomain(name)) > 0 {
		a.refuse(fmt.Errorf("no object can be called %q: use lower-case letters, digits, hyphens and dots", name))
	}
}

// List returns the objects of a kind that a user would find: the stored ones, and also Nodes and Events.
func (s *scene) List(kind schema.GroupKind) []*unstructured.Unstructured {
	return append(s.API.List(kind), s.Unstored(kind)...)
}

// Get returns one of the objects that List would, or nil.
func (s *scene) Get(key object.Key) *unstructured.Unstructured {
	if o := s.API.Get(key); o != nil {
		return o
	}
	for _, o := range s.Unstored(key.GroupKind()) {
		if object.KeyOf(o) == key {
			return o
		}
	}
	return nil
}

// Last is Get, but for an object that is gone it returns its last state.
func (s *scene) Last(key object.Key) *unstructured.Unstructured {
	if o := cmp.Or(s.API.Last(key), s.LastUnstored(key)); o != nil {
		return o
	}
	return s.Get(key)
}

// everyState returns each state that an object of a kind has had.
func (s *scene) everyState(kind schema.GroupKind) (states []*unstructured.Unstructured) {
	for _, e := range s.Trace().Entries() {
		if e.Type == trace.Change && e.Change.New != nil && e.Object.GroupKind() == kind {
			states = append(states, e.Change.New)
		}
	}
	return states
}

// nearMiss says which object may be meant by a key that no object has had, or returns "".
func (s *scene) nearMiss(key object.Key) string {
	var names, namespaces []string
	for _, o := range s.everyState(key.GroupKind()) {
		if object.KeyOf(o) == key {
			return ""
		}
		if o.GetNamespace() == key.Namespace {
			names = append(names, o.GetName())
		} else if o.GetName() == key.Name {
			namespaces = append(namespaces, o.GetNamespace())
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
		return s.unusedKind(key.GroupKind())
	}
	return fmt.Sprintf("%s never existed, but %s did: is that the one meant?", key, meant)
}

// nearLabel says which label may be meant by a selector that no object of a kind has matched, or returns "".
func (s *scene) nearLabel(kind schema.GroupKind, selector labels.Selector) string {
	var seen []string
	for _, o := range s.everyState(kind) {
		if selector.Matches(labels.Set(o.GetLabels())) {
			return ""
		}
		for key, value := range o.GetLabels() {
			seen = append(seen, key, key+"="+value)
		}
	}
	slices.Sort(seen)
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		if meant, found := spelling.Slip(requirement.String(), seen); found {
			return fmt.Sprintf("no %s was ever labelled %q: did you mean %q?", kind.Kind, requirement.String(), meant)
		}
	}
	return s.unusedKind(kind)
}

// unusedKind says so if a kind belongs to controllers that had nothing to do while others did, or returns "".
func (s *scene) unusedKind(kind schema.GroupKind) string {
	family, used := s.FamilyOf(kind), s.kitsInUse()
	if family == "" || len(used) == 0 || slices.ContainsFunc(used, func(kit Kit) bool { return kit.Name == family }) {
		return ""
	}
	return fmt.Sprintf("%s is a kind of the %s controllers, which this scenario never used, so none could appear", kind.Kind, family)
}

// doubtAbsence warns at the end if an object is absent only because its reference is mistyped.
func (s *scene) doubtAbsence(r *reference) {
	if r.labels == nil {
		if key, err := s.resolve(r); err == nil {
			s.warnAtEnd(func() string { return s.nearMiss(key) })
		}
		return
	}
	if kind, err := s.kind(r.kind); err == nil {
		s.warnAtEnd(func() string { return s.nearLabel(kind.GroupKind(), r.labels) })
	}
}

func beAbsent(a *args) check {
	target, mustHaveExisted := a.object(), a.Chose("is gone")
	doubt := firstUse(func(s *scene) { s.doubtAbsence(target) })
	// "The oldest" is gone when the one that was oldest at first is.
	var key object.Key
	return func(s *scene) (err error) {
		if !mustHaveExisted {
			doubt(s)
		}
		if key == (object.Key{}) || !mustHaveExisted {
			key, err = s.resolve(target)
		}
		o := s.Get(key)
		switch {
		case errors.As(err, &noMatch{}) && !mustHaveExisted:
			return nil
		case err != nil:
			return err
		case o != nil && o.GetDeletionTimestamp() != nil:
			return about{key, mismatch{key.String() + " is gone", "it is being deleted, held by " + strings.Join(o.GetFinalizers(), ", ")}}
		case o != nil:
			return about{key, mismatch{key.String() + " is gone", "it exists, and is not being deleted"}}
		case mustHaveExisted && s.Last(key) == nil:
			return s.neverExisted(key)
		}
		return nil
	}
}

// exist is the one claim of which "it never existed" is an honest denial, unless the name looks mistyped.
func exist(a *args) check {
	target := a.object()
	return func(s *scene) error {
		key, err := s.resolve(target)
		if errors.As(err, &noMatch{}) {
			kind, _ := s.kind(target.kind) // It has just been found.
			return doubtful{err, func() string { return s.nearLabel(kind.GroupKind(), target.labels) }}
		}
		if err != nil {
			return err
		}
		if _, err := s.existing(key); err != nil {
			return doubtful{err, func() string { return s.nearMiss(key) }}
		}
		return nil
	}
}
