package world

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	runtimev1 "sigs.k8s.io/cluster-api/api/runtime/v1beta2"

	"github.com/seatrial/seatrial/internal/clusterapi/upstream"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
)

// Blueprint is what all worlds of a run have in common.
type Blueprint struct {
	scheme   *runtime.Scheme
	families []loadedFamily
	// sites holds what each API server needs, by name. The usual one's name is empty.
	sites map[string]*site
	// webhooks holds those of all families, with URLs that lack a host.
	webhooks []admissionv1.ValidatingWebhook
}

type loadedFamily struct {
	Family
	kinds []schema.GroupKind
}

type site struct{ apiserver.Options }

// userOf names a family's own user, so that one's role cannot cover for another's.
func userOf(family string) string { return "operator-" + family }

// NewBlueprint reads the families' CRDs and roles.
func NewBlueprint(families ...Family) (*Blueprint, error) {
	b := &Blueprint{scheme: runtime.NewScheme(), sites: map[string]*site{}}
	_, err := b.site("").addCRDs(upstream.Config)
	err = errors.Join(err, upstream.SetGates(),
		clientgoscheme.AddToScheme(b.scheme), apiextensionsv1.AddToScheme(b.scheme), clusterv1.AddToScheme(b.scheme), runtimev1.AddToScheme(b.scheme))
	if err != nil {
		return nil, err
	}
	for _, family := range families {
		kinds, err := b.site("").add(family.Name, family.Config, family.StandIns)
		if remote := family.Remote; remote != nil && err == nil {
			_, err = b.site(remote.Name).add(family.Name, remote.Config, remote.StandIns)
		}
		if err := errors.Join(err, family.AddToScheme(b.scheme), b.addWebhooks(family)); err != nil {
			return nil, fmt.Errorf("the family %s: %w", family.Name, err)
		}
		b.families = append(b.families, loadedFamily{family, kinds})
	}
	if err := b.completeStandIns(); err != nil {
		return nil, err
	}
	b.site("").addStandIns()
	return b, nil
}

func (b *Blueprint) site(name string) *site {
	if b.sites[name] == nil {
		b.sites[name] = &site{apiserver.Options{Roles: map[string][]rbacv1.PolicyRule{}, Frugal: name != ""}}
	}
	return b.sites[name]
}

// add takes in a family's role and CRDs, and returns its kinds.
func (s *site) add(family string, config, standIns fs.FS) ([]schema.GroupKind, error) {
	roles, errRoles := readAll[rbacv1.ClusterRole](config, "rbac/*.yaml")
	for _, role := range roles {
		s.Roles[userOf(family)] = append(s.Roles[userOf(family)], role.Rules...)
	}
	own, errOwn := s.addCRDs(config)
	others, errOthers := s.addCRDs(standIns)
	if err := errors.Join(errRoles, errOwn, errOthers, s.addPolicies(config)); err != nil {
		return nil, err
	}
	if len(roles) == 0 || len(own)+len(others) == 0 {
		return nil, errors.New("it needs a ClusterRole in rbac/*.yaml and a CRD in crd/*.yaml")
	}
	return append(own, others...), nil
}

func (s *site) addCRDs(files fs.FS) (kinds []schema.GroupKind, err error) {
	crds, err := readAll[apiextensionsv1.CustomResourceDefinition](files, "crd/*.yaml")
	for _, crd := range crds {
		kinds = append(kinds, schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind})
	}
	s.CRDs = append(s.CRDs, crds...)
	return kinds, err
}

func (s *site) addPolicies(config fs.FS) error {
	const files = "policy/*.yaml"
	policies, errPolicies := readAll[admissionv1.ValidatingAdmissionPolicy](config, files)
	for _, policy := range policies {
		if policy.Kind == "ValidatingAdmissionPolicy" {
			s.Policies.Policies = append(s.Policies.Policies, policy)
		}
	}
	bindings, errBindings := readAll[admissionv1.ValidatingAdmissionPolicyBinding](config, files)
	for _, binding := range bindings {
		if binding.Kind == "ValidatingAdmissionPolicyBinding" {
			s.Policies.Bindings = append(s.Policies.Bindings, binding)
		}
	}
	return errors.Join(errPolicies, errBindings)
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
	for _, site := range b.sites {
		for _, crd := range site.CRDs {
			names = append(names, crd.Spec.Names.Kind)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// readAll decodes every document of every file that matches.
func readAll[T any](files fs.FS, pattern string) (documents []*T, err error) {
	if files == nil {
		return nil, nil
	}
	names, _ := fs.Glob(files, pattern) // The pattern is well formed.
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
