package sim

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Definition says where the fields of one version of a kind are to be found. Either Schema or Type is set.
type Definition struct {
	schema.GroupVersionKind
	// Cloud names the cloud of the family that brings the kind's CRD, if there is one.
	Cloud  string
	Schema *apiextensionsv1.JSONSchemaProps
	Type   reflect.Type
	// Stored is true if a world may show objects in this version.
	Stored bool
}

// Definitions returns those of the kinds that KindNames names, in a fixed order. It needs no control plane.
func (b *Blueprint) Definitions() (all []Definition) {
	hasCRD := map[schema.GroupKind]bool{}
	for _, name := range slices.Sorted(maps.Keys(b.sites)) {
		for _, crd := range b.sites[name].CRDs {
			for _, d := range DefinitionsOf(crd) {
				f, _ := b.FamilyOf(d.GroupKind())
				d.Cloud = f.Cloud
				hasCRD[d.GroupKind()] = true
				all = append(all, d)
			}
		}
	}
	withCRDs := len(all)
	for kind, goType := range b.Scheme.AllKnownTypes() {
		if !hasCRD[kind.GroupKind()] && b.Scheme.Recognizes(kind.GroupVersion().WithKind(kind.Kind+"List")) {
			all = append(all, Definition{GroupVersionKind: kind, Type: goType, Stored: true})
		}
	}
	slices.SortFunc(all[withCRDs:], func(a, b Definition) int { return strings.Compare(a.String(), b.String()) })
	return all
}

// DefinitionsOf returns a definition for each version of a CRD that has a schema.
func DefinitionsOf(crd *apiextensionsv1.CustomResourceDefinition) (all []Definition) {
	for _, version := range crd.Spec.Versions {
		if version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
			kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
			all = append(all, Definition{GroupVersionKind: kind, Schema: version.Schema.OpenAPIV3Schema, Stored: version.Storage})
		}
	}
	return all
}
