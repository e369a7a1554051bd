package world

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/internal/capi"
)

// Blueprint is what all worlds of a run have in common.
type Blueprint struct {
	scheme   *runtime.Scheme
	crds     []*apiextensionsv1.CustomResourceDefinition
	families []loadedFamily
}

type loadedFamily struct {
	Family
	kinds []schema.GroupKind
	rules []rbacv1.PolicyRule
}

// NewBlueprint reads the families' CRDs and roles.
func NewBlueprint(families ...Family) (*Blueprint, error) {
	b := &Blueprint{scheme: runtime.NewScheme()}
	var err error
	b.crds, err = readAll[apiextensionsv1.CustomResourceDefinition](capi.Config, "crd/*.yaml")
	err = errors.Join(err, capi.SetGates(),
		clientgoscheme.AddToScheme(b.scheme), apiextensionsv1.AddToScheme(b.scheme), clusterv1.AddToScheme(b.scheme))
	if err != nil {
		return nil, err
	}
	for _, family := range families {
		if err := b.load(family); err != nil {
			return nil, fmt.Errorf("the family %s: %w", family.Name, err)
		}
	}
	return b, nil
}

func (b *Blueprint) load(family Family) error {
	crds, errCRDs := readAll[apiextensionsv1.CustomResourceDefinition](family.Config, "crd/*.yaml")
	roles, errRoles := readAll[rbacv1.ClusterRole](family.Config, "rbac/*.yaml")
	loaded := loadedFamily{Family: family}
	for _, crd := range crds {
		loaded.kinds = append(loaded.kinds, schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind})
	}
	for _, role := range roles {
		loaded.rules = append(loaded.rules, role.Rules...)
	}
	b.crds, b.families = append(b.crds, crds...), append(b.families, loaded)
	return errors.Join(errCRDs, errRoles, family.AddToScheme(b.scheme))
}

// KindNames returns the name of each kind that a world knows before its
// scenario adds any. It needs no control plane.
func (b *Blueprint) KindNames() []string {
	var names []string
	for kind := range b.scheme.AllKnownTypes() {
		if b.scheme.Recognizes(kind.GroupVersion().WithKind(kind.Kind + "List")) {
			names = append(names, kind.Kind)
		}
	}
	for _, crd := range b.crds {
		names = append(names, crd.Spec.Names.Kind)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// readAll decodes every document of every file that matches. Finding no file is an error.
func readAll[T any](files fs.FS, pattern string) (documents []*T, err error) {
	names, _ := fs.Glob(files, pattern)
	if len(names) == 0 {
		return nil, fmt.Errorf("no file matches %s", pattern)
	}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(text)); err == nil; {
			var document *T
			if err = decoder.Decode(&document); document != nil {
				documents = append(documents, document)
			}
		}
		if !errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return documents, nil
}
