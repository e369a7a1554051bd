package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/apply"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

func (s *stackPass) readTemplate(ctx context.Context) phase.Outcome {
	ref := s.Object.Spec.ProviderRef
	if s.Object.Spec.NoProvider {
		return s.drop(v1alpha1.ProviderClusterStackReleasesSynced)
	}
	if ref == nil {
		return phase.Stuck(providerTemplateNotFound, "spec.providerRef is required unless noProvider is true").AndContinue()
	}
	template, err := read(ctx, s.Live, ref.GroupVersionKind(), s.Object.Namespace, ref.Name)
	if absent(err) {
		return phase.Stuck(providerTemplateNotFound, "there is no %s %s in the namespace %s", ref.Kind, ref.Name, s.Object.Namespace).AndContinue()
	}
	if err != nil {
		return settled(fmt.Errorf("reading %s %s: %w", ref.Kind, ref.Name, err))
	}
	body, found, _ := unstructured.NestedMap(template.Object, "spec", "template") // Anything but a map counts as missing.
	if !found {
		return phase.Stuck(failedToCreateOrUpdate, "%s %s has no spec.template", ref.Kind, ref.Name).AndContinue()
	}
	blank := &unstructured.Unstructured{Object: body}
	blank.SetAPIVersion(cmp.Or(blank.GetAPIVersion(), template.GetAPIVersion()))
	blank.SetKind(cmp.Or(blank.GetKind(), strings.TrimSuffix(template.GetKind(), "Template")))
	blank.SetNamespace(s.Object.Namespace)
	blank.SetFinalizers(nil)
	blank.SetLabels(labels.Merge(blank.GetLabels(), s.Object.Labels))
	annotations := labels.Merge(blank.GetAnnotations(), s.Object.Annotations)
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	blank.SetAnnotations(annotations)
	s.blank = blank
	return phase.Next()
}

// syncClones comes after the releases, so that each clone has its owner from the start.
func (s *stackPass) syncClones(ctx context.Context) phase.Outcome {
	if s.blank == nil {
		return phase.Next()
	}
	applier := apply.Applier{Live: s.Live, Writer: s.Client, Manager: stackController}
	var errs []error
	for _, v := range s.versions() {
		release, clone := s.own[v], s.blank.DeepCopy()
		clone.SetName(release.Name)
		clone.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(release, v1alpha1.GroupVersion.WithKind(releaseKind))})
		switch result, err := applier.Ensure(ctx, clone); {
		case err != nil:
			errs = append(errs, fmt.Errorf("applying %s %s: %w", clone.GetKind(), clone.GetName(), err))
		case result == apply.Created:
			s.Event(corev1.EventTypeNormal, cloneCreated, "Created %s %s", clone.GetKind(), clone.GetName())
		case result == apply.Updated:
			s.Event(corev1.EventTypeNormal, cloneUpdated, "Updated %s %s", clone.GetKind(), clone.GetName())
		}
	}
	return settled(errors.Join(errs...))
}

// read gets an object of any kind.
func read(ctx context.Context, reader client.Reader, kind schema.GroupVersionKind, namespace, name string) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(kind)
	return object, reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, object)
}

// absent reports whether an error says that the object, or its whole kind, does not exist.
func absent(err error) bool { return apierrors.IsNotFound(err) || meta.IsNoMatchError(err) }
