package steps

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/steps/internal/document"
)

const (
	applier = client.FieldOwner("seatrial")
	crdKind = "CustomResourceDefinition"
)

// manifests reads documents that are whole objects, or Lists of them.
func (a *args) manifests() []*unstructured.Unstructured {
	a.manifestsRead = true
	var manifests []*unstructured.Unstructured
	for _, fields := range a.documents() {
		o := &unstructured.Unstructured{Object: fields}
		if !o.IsList() {
			manifests = append(manifests, o)
			continue
		}
		a.refuse(o.EachListItem(func(item runtime.Object) error {
			manifests = append(manifests, item.(*unstructured.Unstructured))
			return nil
		}))
	}
	for n, o := range manifests {
		if o.GetAPIVersion() == "" || o.GetKind() == "" || o.GetName() == "" {
			a.refuse(fmt.Errorf("object %d needs an apiVersion, a kind and a metadata.name", n+1))
		}
		a.checkKind(o.GetKind())
		if o.GetKind() == crdKind {
			a.kinds = append(a.kinds, object.Text(o, "spec", "names", "kind"))
		}
	}
	if len(manifests) == 0 {
		a.refuse(errors.New("the list has no items"))
	}
	return manifests
}

func applyManifests(a *args) action {
	manifests := a.manifests()
	return func(s *scene) error {
		for _, manifest := range manifests {
			if err := s.apply(manifest); err != nil {
				return fmt.Errorf("applying %s: %w", object.KeyOf(manifest), err)
			}
		}
		return nil
	}
}

func (s *scene) apply(o *unstructured.Unstructured) error {
	if o.GetKind() == crdKind {
		crd := &apiextensionsv1.CustomResourceDefinition{}
		if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(o.Object, crd, true); err != nil {
			return err
		}
		return s.AddCRD(s.ctx, crd)
	}
	kind, known := s.Kind(o.GroupVersionKind().GroupKind())
	if !known {
		return fmt.Errorf("the API server has no %s in %s", o.GetKind(), o.GetAPIVersion())
	}
	if kind.Namespaced {
		o.SetNamespace(cmp.Or(o.GetNamespace(), metav1.NamespaceDefault))
		if err := s.ensureNamespace(o.GetNamespace()); err != nil {
			return err
		}
	}
	if err := s.Client().Apply(s.ctx, client.ApplyConfigurationFromUnstructured(o.DeepCopy()), applier, client.ForceOwnership); err != nil {
		return err
	}
	if _, given := o.Object["status"]; !given || !kind.HasStatus {
		return nil
	}
	return s.Client().Status().Apply(s.ctx, client.ApplyConfigurationFromUnstructured(o.DeepCopy()), applier, client.ForceOwnership)
}

// patch sends a merge patch, with its status to the subresource where there is one.
func (s *scene) patch(o *unstructured.Unstructured, patch document.Fields) error {
	merge := func(fields document.Fields) client.Patch {
		return client.RawPatch(types.MergePatchType, []byte(document.Show(fields)))
	}
	kind, _ := s.Kind(o.GroupVersionKind().GroupKind())
	if status, given := patch["status"]; given && kind.HasStatus {
		// The rest comes second, since removing a finalizer may remove the object.
		if err := s.Client().Status().Patch(s.ctx, o.DeepCopy(), merge(document.Fields{"status": status}), strict); err != nil {
			return err
		}
		patch = maps.Clone(patch)
		delete(patch, "status")
	}
	if len(patch) == 0 {
		return nil
	}
	return s.Client().Patch(s.ctx, o.DeepCopy(), merge(patch), strict)
}
