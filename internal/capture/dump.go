package capture

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
)

// dump is the objects to restore.
type dump struct {
	objects map[object.Key]*unstructured.Unstructured
	// absent holds what a condition reports missing.
	absent sets.Set[object.Key]
	// namespacesDeleting holds the namespaces that were terminating.
	namespacesDeleting sets.Set[string]
	// partial means that something is lacking, so the operator may rightly find less ready than the dump did.
	partial bool
	// nodes holds what each Machine said of its Node.
	nodes map[object.Key]nodeState
	notes *notes
}

func newDump() *dump {
	return &dump{
		objects: map[object.Key]*unstructured.Unstructured{}, notes: &notes{map[string]*note{}},
		absent: sets.New[object.Key](), namespacesDeleting: sets.New[string](),
	}
}

// skip takes out an object that others may count on.
func (d *dump) skip(key object.Key, heading, subject string) {
	delete(d.objects, key)
	d.partial = true
	d.notes.add(heading, subject)
}

// sorted returns the objects in the order that a reader would look for them.
func (d *dump) sorted() []*unstructured.Unstructured {
	return slices.SortedFunc(maps.Values(d.objects), func(a, b *unstructured.Unstructured) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), object.KeyOf(a).Compare(object.KeyOf(b)))
	})
}

func rank(o *unstructured.Unstructured) int {
	switch kind := o.GetKind(); {
	case strings.HasSuffix(kind, clusterv1.ClusterKind):
		return 0
	case strings.HasSuffix(kind, "Machine"):
		return 2
	case holdsData(o):
		return 3
	}
	return 1
}

// ofCore returns the objects of some of Cluster API's own kinds.
func (d *dump) ofCore(kinds ...string) []*unstructured.Unstructured {
	return slices.DeleteFunc(d.sorted(), func(o *unstructured.Unstructured) bool { return !isCore(o) || !slices.Contains(kinds, o.GetKind()) })
}

func isCore(o *unstructured.Unstructured) bool {
	return o.GroupVersionKind().Group == clusterv1.GroupVersion.Group
}

func holdsData(o *unstructured.Unstructured) bool {
	return o.GetAPIVersion() == "v1" && (o.GetKind() == "Secret" || o.GetKind() == "ConfigMap")
}

// at returns the object at a path, to edit in place, or nil.
func at(fields Fields, path ...string) Fields {
	for _, name := range path {
		fields, _ = fields[name].(Fields)
	}
	return fields
}

// items returns those of a list, or nil for any other value.
func items(value any) []any {
	list, _ := value.([]any)
	return list
}

// objectsIn returns the items of a list that are objects, to edit in place.
func objectsIn(value any) (objects []Fields) {
	for _, item := range items(value) {
		if fields, isObject := item.(Fields); isObject {
			objects = append(objects, fields)
		}
	}
	return objects
}
