package steps

import (
	"cmp"
	"fmt"
	"maps"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/template"
)

const (
	applier = client.FieldOwner("seatrial")
	crdKind = "CustomResourceDefinition"

	howToAddKind = `To add a kind, apply its CRD in an earlier step: I apply "path/to/crd.yaml"`
)

// manifests reads documents that are whole objects, or Lists of them.
func (a *args) manifests() []*unstructured.Unstructured {
	a.manifestsRead = true
	manifests, err := document.Objects(a.documents())
	a.refuse(err)
	for _, o := range manifests {
		a.checkKind(o.GetKind())
		if o.GetKind() == crdKind {
			a.kinds = append(a.kinds, object.Text(o, "spec", "names", "kind"))
			a.noteCRD(o)
		}
	}
	return manifests
}

func applyManifests(a *args) action {
	manifests := a.manifests()
	a.checkManifests()
	return func(s *scene) error { return s.applyAll(manifests) }
}

func (s *scene) applyAll(manifests []*unstructured.Unstructured) error {
	for _, manifest := range manifests {
		// Cluster API's webhook waits for a Cluster's class to be reconciled, and checks its variables by it.
		if template.ClassOf(manifest).Name != "" {
			if err := s.Settle(); err != nil {
				return err
			}
		}
		if err := s.apply(manifest); err != nil {
			return fmt.Errorf("applying %s: %w", object.KeyOf(manifest), err)
		}
	}
	return nil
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
		return fmt.Errorf("the API server has no %s in %s\n%s", o.GetKind(), o.GetAPIVersion(), howToAddKind)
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
