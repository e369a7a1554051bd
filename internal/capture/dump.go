package capture

import (
	"cmp"
	"fmt"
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
	// noted holds what each heading of the notes applies to.
	noted map[string]sets.Set[string]
}

func newDump() *dump {
	return &dump{
		objects: map[object.Key]*unstructured.Unstructured{}, noted: map[string]sets.Set[string]{},
		absent: sets.New[object.Key](), namespacesDeleting: sets.New[string](),
	}
}

func (d *dump) note(heading, subject string) {
	if d.noted[heading] == nil {
		d.noted[heading] = sets.New[string]()
	}
	d.noted[heading].Insert(subject)
}

// mostInNote keeps a dump of a thousand Pods from burying the other notes.
const mostInNote = 12

func (d *dump) notes() (notes []string) {
	for _, heading := range slices.Sorted(maps.Keys(d.noted)) {
		subjects := sets.List(d.noted[heading])
		if more := len(subjects) - mostInNote; more > 0 {
			subjects = append(subjects[:mostInNote], fmt.Sprintf("and %d more", more))
		}
		notes = append(notes, oneLine(heading+": "+strings.Join(subjects, ", ")))
	}
	return notes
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

// walk replaces each string in a value with what visit returns. The items of a list go by the list's key.
func walk(value any, key string, visit func(key, text string) string) any {
	switch v := value.(type) {
	case string:
		return visit(key, v)
	case []any:
		for i := range v {
			v[i] = walk(v[i], key, visit)
		}
	case Fields:
		for name := range v {
			v[name] = walk(v[name], name, visit)
		}
	}
	return value
}
