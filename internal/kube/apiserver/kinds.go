package apiserver

import (
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/restmapper"
)

// Kind is one served version of a kind.
type Kind struct {
	schema.GroupVersionKind
	Plural     string
	Namespaced bool
	// HasStatus is true when status is written through its own subresource.
	HasStatus bool
	// Schema is nil for the kinds built into Kubernetes.
	Schema *apiextensionsv1.JSONSchemaProps

	// These are nil for them too. structure returns Schema in the form that pruning needs.
	crd       *apiextensionsv1.CustomResourceDefinition
	structure func() (*structural.Structural, error)
	// hasRuleOnTimes is nil for them too.
	hasRuleOnTimes func() bool
}

// isPlain reports whether the API server only stores objects of the kind: a write is one revision, and has no other effect.
func (k Kind) isPlain() bool {
	return k.Schema != nil || k.Group == "" && (k.Kind == "Secret" || k.Kind == "ConfigMap")
}

func (k Kind) computesWithTimes() bool { return k.hasRuleOnTimes != nil && k.hasRuleOnTimes() }

// Kinds is a RESTMapper that needs no discovery, so it also knows the CRDs
// that are not installed yet. It changes only while no controller is at work.
type Kinds struct {
	meta.RESTMapper
	// permanent are the kinds that every scenario has, and all adds those of the current one.
	permanent []Kind
	all       []Kind
}

func discoverKinds(admin *User, crds []*apiextensionsv1.CustomResourceDefinition) (*Kinds, error) {
	discoverer, err := discovery.NewDiscoveryClientForConfig(admin.Config(admin.transport))
	if err != nil {
		return nil, err
	}
	groups, err := restmapper.GetAPIGroupResources(discoverer)
	if err != nil {
		return nil, err
	}
	k := &Kinds{}
	for _, group := range groups {
		for _, served := range group.Group.Versions {
			resources := group.VersionedResources[served.Version]
			names := map[string]bool{}
			for _, r := range resources {
				names[r.Name] = true
			}
			for _, r := range resources {
				if !strings.Contains(r.Name, "/") {
					kind := schema.GroupVersionKind{Group: group.Group.Name, Version: served.Version, Kind: r.Kind}
					k.permanent = append(k.permanent, Kind{GroupVersionKind: kind, Plural: r.Name, Namespaced: r.Namespaced, HasStatus: names[r.Name+"/status"]})
				}
			}
		}
	}
	for _, crd := range crds {
		k.permanent = append(k.permanent, kindsOf(crd)...)
	}
	k.set(nil)
	return k, nil
}

// kindsOf returns a CRD's served versions, the preferred one first.
func kindsOf(crd *apiextensionsv1.CustomResourceDefinition) []Kind {
	var kinds []Kind
	anyRuleOnTimes := sync.OnceValue(func() bool {
		return slices.ContainsFunc(kinds, func(k Kind) bool { return hasRuleOnTimes(k.Schema) })
	})
	for _, v := range crd.Spec.Versions {
		if v.Served && v.Schema != nil {
			kinds = append(kinds, Kind{
				GroupVersionKind: schema.GroupVersionKind{Group: crd.Spec.Group, Version: v.Name, Kind: crd.Spec.Names.Kind},
				Plural:           crd.Spec.Names.Plural,
				Namespaced:       crd.Spec.Scope == apiextensionsv1.NamespaceScoped,
				HasStatus:        v.Subresources != nil && v.Subresources.Status != nil,
				Schema:           v.Schema.OpenAPIV3Schema,
				crd:              crd,
				structure:        sync.OnceValues(func() (*structural.Structural, error) { return structureOf(v.Schema.OpenAPIV3Schema) }),
				hasRuleOnTimes:   anyRuleOnTimes,
			})
		}
	}
	slices.SortFunc(kinds, func(a, b Kind) int { return version.CompareKubeAwareVersionStrings(b.Version, a.Version) })
	return kinds
}

// set makes the permanent kinds known, and a scenario's own.
func (k *Kinds) set(added []Kind) {
	k.all = slices.Concat(k.permanent, added)
	var versions []schema.GroupVersion
	for _, kind := range k.all {
		if !slices.Contains(versions, kind.GroupVersion()) {
			versions = append(versions, kind.GroupVersion())
		}
	}
	mapper := meta.NewDefaultRESTMapper(versions)
	for _, kind := range k.all {
		scope := meta.RESTScopeRoot
		if kind.Namespaced {
			scope = meta.RESTScopeNamespace
		}
		in := kind.GroupVersion()
		mapper.AddSpecific(kind.GroupVersionKind, in.WithResource(kind.Plural), in.WithResource(strings.ToLower(kind.Kind)), scope)
		// Discovery maps list kinds too, and Cluster API asks for their scope.
		mapper.Add(in.WithKind(kind.Kind+"List"), scope)
	}
	k.RESTMapper = mapper
}

// All returns every kind, each with its preferred version first.
func (k *Kinds) All() []Kind { return k.all }

// Find returns the preferred version of a kind.
func (k *Kinds) Find(kind schema.GroupKind) (Kind, bool) {
	return k.first(func(known Kind) bool { return known.GroupKind() == kind })
}

func (k *Kinds) served(kind schema.GroupVersionKind) (Kind, bool) {
	return k.first(func(known Kind) bool { return known.GroupVersionKind == kind })
}

// Serving returns the kind behind a resource.
func (k *Kinds) Serving(resource schema.GroupResource) (Kind, bool) {
	return k.first(func(known Kind) bool { return known.Group == resource.Group && known.Plural == resource.Resource })
}

// KindOf returns the kind behind a resource. It is zero if there is none.
func (s *Server) KindOf(resource schema.GroupResource) schema.GroupKind {
	kind, _ := s.Kinds.Serving(resource)
	return kind.GroupKind()
}

func (k *Kinds) first(match func(Kind) bool) (Kind, bool) {
	if at := slices.IndexFunc(k.all, match); at >= 0 {
		return k.all[at], true
	}
	return Kind{}, false
}
