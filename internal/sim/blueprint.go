package sim

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	runtimev1 "sigs.k8s.io/cluster-api/api/runtime/v1beta2"

	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/clusterapi/upstream"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/manifests"
	"github.com/seatrial/seatrial/internal/kube/replay"
)

// Blueprint is what all worlds of a run have in common.
type Blueprint struct {
	Operator driver.Operator
	Clouds   []cloud.Definition
	Scheme   *runtime.Scheme
	// MakesObjects is true if the operator is held to account for the objects that it makes, as it is for cloud resources.
	MakesObjects bool

	families []family
	// sites holds what each API server needs, by name. The management cluster's name is empty.
	sites map[string]*apiserver.Options
	// answers are those of the API servers of all hosts, which are set up alike.
	answers *replay.Memory
}

type family struct {
	driver.Family
	// kinds are those in the management cluster, its stand-ins included.
	kinds []schema.GroupKind
}

// NewBlueprint reads the operator's manifests. The functions add further Go types to the scheme.
func NewBlueprint(operator driver.Operator, clouds []cloud.Definition, moreTypes ...func(*runtime.Scheme) error) (*Blueprint, error) {
	b := &Blueprint{Operator: operator, Clouds: clouds, Scheme: runtime.NewScheme(), sites: map[string]*apiserver.Options{}}
	b.answers = replay.NewMemory(replay.DefaultLimit)
	types := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, upstream.AddToScheme, runtimev1.AddToScheme)
	types.Register(moreTypes...)
	_, errCore := b.addCRDs("", upstream.Manifests)
	if err := errors.Join(errCore, upstream.SetGates(), types.AddToScheme(b.Scheme)); err != nil {
		return nil, err
	}
	for _, f := range operator.Families() {
		if err := b.addFamily(f); err != nil {
			return nil, fmt.Errorf("the family %s: %w", f.Name, err)
		}
	}
	return b, b.addStandIns()
}

func (b *Blueprint) site(name string) *apiserver.Options {
	if b.sites[name] == nil {
		b.sites[name] = &apiserver.Options{Roles: map[string][]rbacv1.PolicyRule{}, Frugal: name != ""}
	}
	return b.sites[name]
}

func (b *Blueprint) addFamily(f driver.Family) error {
	kinds, err := b.install("", f.User(), f.Manifests, f.StandIns)
	if err == nil && f.Remote != nil {
		_, err = b.install(f.Remote.Name, f.User(), f.Remote.Manifests, f.Remote.StandIns)
	}
	if err == nil && f.AddToScheme != nil {
		err = f.AddToScheme(b.Scheme)
	}
	b.families = append(b.families, family{f, kinds})
	return err
}

// install gives an API server a family's role, policies and CRDs, and returns the family's kinds there.
func (b *Blueprint) install(site, user string, load, standIns manifests.Loader) ([]schema.GroupKind, error) {
	own, errOwn := b.addCRDs(site, load)
	others, errOthers := b.addCRDs(site, standIns)
	if err := errors.Join(errOwn, errOthers); err != nil {
		return nil, err
	}
	kinds := append(own.Kinds(), others.Kinds()...)
	if len(own.Rules) == 0 || len(kinds) == 0 {
		return nil, errors.New("it needs a role with rules, and a CRD")
	}
	options := b.site(site)
	options.Roles[user] = own.Rules
	options.Policies.Policies = append(options.Policies.Policies, own.Policies...)
	options.Policies.Bindings = append(options.Policies.Bindings, own.Bindings...)
	return kinds, nil
}

func (b *Blueprint) addCRDs(site string, load manifests.Loader) (*manifests.Set, error) {
	if load == nil {
		return &manifests.Set{}, nil
	}
	set, err := load()
	if err != nil {
		return nil, err
	}
	// Cluster API's come first, and are installed to match its controllers even if a family brings copies.
	options := b.site(site)
	for _, crd := range set.CRDs {
		if !slices.ContainsFunc(options.CRDs, func(earlier *apiextensionsv1.CustomResourceDefinition) bool { return earlier.Name == crd.Name }) {
			options.CRDs = append(options.CRDs, crd)
		}
	}
	return set, nil
}

// FamilyOf returns the family that has a kind, if one does.
func (b *Blueprint) FamilyOf(kind schema.GroupKind) (driver.Family, bool) {
	for _, f := range b.families {
		if slices.Contains(f.kinds, kind) {
			return f.Family, true
		}
	}
	return driver.Family{}, false
}

// kindsOf returns the kinds of a family, by its name.
func (b *Blueprint) kindsOf(name string) []schema.GroupKind {
	for _, f := range b.families {
		if f.Name == name {
			return f.kinds
		}
	}
	return nil
}

// SiteCalled returns the name of the API server that a step calls by a word, if there is one.
func (b *Blueprint) SiteCalled(word string) (site string, found bool) {
	for _, f := range b.families {
		if f.Remote != nil && f.Remote.Name == word {
			return word, true
		}
		if f.Remote != nil && f.Remote.Home == word {
			return "", true
		}
	}
	return "", false
}

// claimFor returns how to claim what objects of a kind create, or nil if the operator does not reconcile the kind.
func (b *Blueprint) claimFor(kind schema.GroupKind) ownership.ClaimFunc {
	f, found := b.FamilyOf(kind)
	if !found {
		return nil
	}
	for _, definition := range b.Clouds {
		if definition.Name == f.Cloud && definition.Claim != nil {
			return definition.Claim
		}
	}
	return ownership.DefaultClaim
}

// KindNames returns the name of each kind that a world knows before its scenario adds any.
func (b *Blueprint) KindNames() []string {
	var names []string
	for kind := range b.Scheme.AllKnownTypes() {
		if b.Scheme.Recognizes(kind.GroupVersion().WithKind(kind.Kind + "List")) {
			names = append(names, kind.Kind)
		}
	}
	for _, site := range b.sites {
		for _, crd := range site.CRDs {
			names = append(names, crd.Spec.Names.Kind)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// CRDs returns those of the management cluster, by name. They are shared: read only.
func (b *Blueprint) CRDs() []*apiextensionsv1.CustomResourceDefinition {
	return slices.SortedFunc(slices.Values(b.sites[""].CRDs), func(a, b *apiextensionsv1.CustomResourceDefinition) int {
		return strings.Compare(a.Name, b.Name)
	})
}
