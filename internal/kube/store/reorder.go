package store

import (
	"maps"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/internal/stored"
)

// onlyReordersManagers reports whether a change is nothing but a new order of managedFields.
// The API server sorts them by the wall clock's second, so whether it stores an apply that
// changes nothing depends on how fast the machine is.
func onlyReordersManagers(change stored.Change) bool {
	if change.Old == nil || change.New == nil || !reflect.DeepEqual(content(change.Old), content(change.New)) {
		return false
	}
	before, after := timelessManagers(change.Old), timelessManagers(change.New)
	isNew := func(entry metav1.ManagedFieldsEntry) bool {
		return !slices.ContainsFunc(before, func(old metav1.ManagedFieldsEntry) bool { return reflect.DeepEqual(old, entry) })
	}
	return len(before) == len(after) && !reflect.DeepEqual(before, after) && !slices.ContainsFunc(after, isNew)
}

func content(o *unstructured.Unstructured) map[string]any {
	metadata, _ := o.Object["metadata"].(map[string]any)
	fields, metadata := maps.Clone(o.Object), maps.Clone(metadata)
	delete(metadata, "managedFields")
	delete(metadata, "resourceVersion")
	fields["metadata"] = metadata
	return fields
}

func timelessManagers(o *unstructured.Unstructured) []metav1.ManagedFieldsEntry {
	entries := o.GetManagedFields()
	for i := range entries {
		entries[i].Time = nil
	}
	return entries
}
