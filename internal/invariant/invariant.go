// Package invariant holds the rules that no scenario may break, one to a file.
//
// An [Invariant] reads the trace as it grows, and the [State] of the world. It returns an error
// when it is broken, and the judge does the rest.
//
// How much can be known depends on the driver. Where every reconcile is seen to begin and end,
// each cloud call is known to be for one object, and the invariants are those of [Exact].
// Otherwise they are those of [Inferred], which fail only on evidence, and note a doubt where the
// evidence is lacking. An invariant that needs a second form for that has it in the same file.
// Every invariant must be in both lists.
package invariant

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/trace"
)

// State is what an invariant can see besides the trace.
type State interface {
	// Get returns an object, or nil.
	Get(object.Key) *unstructured.Unstructured
	// Last returns an object's latest state even if it is gone, or nil.
	Last(object.Key) *unstructured.Unstructured
	// Seen returns an object as the operator's cache has it, or nil.
	Seen(object.Key) *unstructured.Unstructured
	Cloud() *fakecloud.Cloud
	Trace() *trace.Trace
	// Ownership says whom a resource that the operator made belongs to.
	Ownership(fakecloud.Resource) ownership.Ownership
}

// Invariant is one rule, with its memory of one scenario.
type Invariant struct {
	Name string
	// Observe sees each entry just after it happened. Unset sees none.
	Observe func(*trace.Entry) error
	// AtEnd judges the final state. Unset accepts any.
	AtEnd func() error
	// OnIdle is called when an operator in another process has dealt with all that it was shown. Unset does nothing.
	OnIdle func()
}

// Exact returns every invariant, ready for one scenario, for an operator whose reconciles are all seen.
func Exact(s State) []Invariant {
	return []Invariant{leak(s), duplicate(s), finalizer(s), paused(s), foreign(s), endpoint(s), hotLoop(), secret(s), panics()}
}

// Names returns the name of every invariant.
func Names() []string {
	var names []string
	for _, invariant := range Exact(nil) {
		names = append(names, invariant.Name)
	}
	return names
}

// live returns what the operator made for a known object, and has not asked to delete.
func live(s State) (resources []fakecloud.Resource) {
	for _, r := range s.Cloud().Resources() {
		if ownership.MadeByOperator(r) && !r.Deleting && !unattributed(r.MadeFor) {
			resources = append(resources, r)
		}
	}
	return resources
}
