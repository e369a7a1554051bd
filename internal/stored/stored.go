// Package stored describes a change to a stored object, for all that follow such changes: caches, the trace and the invariants.
package stored

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
)

// Change is one stored change of an object. Both states are shared: read only.
type Change struct {
	Key object.Key
	// Old is nil when the object was created.
	Old *unstructured.Unstructured
	// New is nil when the object was removed.
	New *unstructured.Unstructured
}

// What says in a word what happened.
func (c Change) What() string {
	switch {
	case c.Old == nil:
		return "created"
	case c.New == nil:
		return "removed"
	}
	return "changed"
}
