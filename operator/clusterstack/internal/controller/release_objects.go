package controller

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/apply"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

// chartManager is the field manager that objects already installed by cluster-stack-operator have.
const chartManager = "kubectl"

// applyChart runs on every pass, which repairs objects that were edited or deleted.
func (r *releasePass) applyChart(ctx context.Context) phase.Outcome {
	if err := r.download.renderErr; err != nil {
		r.shelf.put(r.Object.UID, nil) // The chart may be published again.
		return phase.Stuck(failedToApply, "%w", err)
	}
	// Recorded first, so that deletion finds them all even after a crash.
	status, objects := &r.Object.Status, r.download.objects
	var rendered []v1alpha1.Resource
	for _, object := range objects {
		entry := entryFor(object)
		if !slices.ContainsFunc(status.Resources, sameObject(entry)) {
			status.Resources = append(status.Resources, entry)
		}
		rendered = append(rendered, entry)
	}
	if err := r.Save(ctx); err != nil {
		return phase.Fail(applyingOngoing, err)
	}

	var errs []error
	for i, object := range objects {
		errs = append(errs, note(&rendered[i], r.applyObject(ctx, object)))
	}
	for _, entry := range status.Resources {
		if slices.ContainsFunc(rendered, sameObject(entry)) {
			continue
		}
		if err := r.removeObject(ctx, entry); err != nil {
			errs = append(errs, note(&entry, err))
			rendered = append(rendered, entry)
		}
	}
	status.Resources = rendered
	if err := errors.Join(errs...); err != nil {
		return phase.Fail(applyingOngoing, fmt.Errorf("%.2000s", err.Error()))
	}
	status.Ready = true
	return phase.Done(applied)
}

func (r *releasePass) applyObject(ctx context.Context, object *unstructured.Unstructured) error {
	namespaced, err := r.Client.IsObjectNamespaced(object)
	if err != nil {
		return err
	}
	if !namespaced || object.GetNamespace() != r.Object.Namespace {
		return fmt.Errorf("a release may apply objects only in its own namespace, %s", r.Object.Namespace)
	}
	object = object.DeepCopy()
	object.SetLabels(labels.Merge(object.GetLabels(), labels.Set{v1alpha1.InstanceLabel: v1alpha1.InstanceOwned}))
	_, err = apply.Applier{Live: r.Live, Writer: r.Client, Manager: chartManager}.Ensure(ctx, object)
	return err
}

func (r *releasePass) removeObjects(ctx context.Context) phase.Outcome {
	var errs []error
	for _, entry := range r.Object.Status.Resources {
		errs = append(errs, note(&entry, r.removeObject(ctx, entry)))
	}
	return phase.Check(phase.Deleting, errors.Join(errs...))
}

// removeObject spares an object that no release applied, and one that another release has too.
func (r *releasePass) removeObject(ctx context.Context, entry v1alpha1.Resource) error {
	if entry.Namespace != r.Object.Namespace {
		return nil
	}
	kind := schema.GroupVersionKind{Group: entry.Group, Version: entry.Version, Kind: entry.Kind}
	object, err := read(ctx, r.Live, kind, entry.Namespace, entry.Name)
	if absent(err) || apierrors.IsForbidden(err) && entry.Status == v1alpha1.NotSynced {
		return nil
	}
	if err != nil || object.GetLabels()[v1alpha1.InstanceLabel] != v1alpha1.InstanceOwned {
		return err
	}
	var releases v1alpha1.ClusterStackReleaseList
	if err := r.Live.List(ctx, &releases, client.InNamespace(entry.Namespace)); err != nil {
		return err
	}
	if slices.ContainsFunc(releases.Items, func(other v1alpha1.ClusterStackRelease) bool {
		return other.UID != r.Object.UID && !deleting(&other) && slices.ContainsFunc(other.Status.Resources, sameObject(entry))
	}) {
		return nil
	}
	return client.IgnoreNotFound(r.Client.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID())}))
}

func entryFor(object *unstructured.Unstructured) v1alpha1.Resource {
	kind := object.GroupVersionKind()
	return v1alpha1.Resource{
		Group: kind.Group, Version: kind.Version, Kind: kind.Kind,
		Namespace: object.GetNamespace(), Name: object.GetName(), Status: v1alpha1.NotSynced,
	}
}

func sameObject(a v1alpha1.Resource) func(v1alpha1.Resource) bool {
	return func(b v1alpha1.Resource) bool {
		return a.Group == b.Group && a.Kind == b.Kind && a.Namespace == b.Namespace && a.Name == b.Name
	}
}

// note puts the result of a write in an entry, and returns the error with the object's name.
func note(entry *v1alpha1.Resource, err error) error {
	if err == nil {
		entry.Status, entry.Error = v1alpha1.Synced, ""
		return nil
	}
	entry.Status, entry.Error = v1alpha1.NotSynced, fmt.Sprintf("%.500s", err)
	return fmt.Errorf("%s %s: %w", entry.Kind, entry.Name, err)
}
