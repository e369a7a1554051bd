package watch

import (
	"maps"
	"reflect"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/pending"
)

// IntentChanged passes every event but those of our own doing: updates to the status and to our notes, and added finalizers.
func IntentChanged() predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		before, after := e.ObjectOld, e.ObjectNew
		return before.GetGeneration() != after.GetGeneration() ||
			before.GetUID() != after.GetUID() ||
			before.GetDeletionTimestamp().IsZero() != after.GetDeletionTimestamp().IsZero() ||
			!maps.Equal(before.GetLabels(), after.GetLabels()) ||
			!maps.Equal(withoutNotes(before), withoutNotes(after)) ||
			!reflect.DeepEqual(before.GetOwnerReferences(), after.GetOwnerReferences()) ||
			slices.ContainsFunc(before.GetFinalizers(), func(f string) bool { return !slices.Contains(after.GetFinalizers(), f) })
	}}
}

// withoutNotes returns the annotations but for those in which a controller keeps its own records.
func withoutNotes(obj client.Object) map[string]string {
	annotations := maps.Clone(obj.GetAnnotations())
	delete(annotations, pending.Annotation)
	delete(annotations, owner.InfrastructureAnnotation)
	return annotations
}

// Changed passes creations, deletions, and the updates that change what view picks out of an object.
func Changed[T client.Object, V any](view func(T) V) predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		before, wasT := e.ObjectOld.(T)
		after, isT := e.ObjectNew.(T)
		return !wasT || !isT || before.GetUID() != after.GetUID() || !reflect.DeepEqual(view(before), view(after))
	}}
}

// contentChanged is for metadata-only watches, where any new version may hold new data.
// The exception is the version that our own finalizer makes.
func contentChanged() predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectOld.GetResourceVersion() != e.ObjectNew.GetResourceVersion() &&
			len(e.ObjectNew.GetFinalizers()) <= len(e.ObjectOld.GetFinalizers())
	}}
}
