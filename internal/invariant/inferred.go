package invariant

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/trace"
)

// ExternalState is the State of a world whose operator is another process. Its reconciles cannot
// be seen, and its calls are tied to objects by evidence, which may be lacking.
type ExternalState interface {
	State
	// Objects returns the stored objects of the operator's kinds.
	Objects() []*unstructured.Unstructured
	// Wall is the wall time since the scenario began.
	Wall() time.Duration
	// Doubt notes that an invariant cannot be judged, and why.
	Doubt(invariant, why string)
}

// Inferred is Exact for such a world. Each invariant is broken only on evidence, and doubts where that is lacking.
func Inferred(s ExternalState) []Invariant {
	return []Invariant{
		leakInferred(s), duplicateInferred(s), finalizerInferred(s), pausedInferred(s), foreignInferred(s),
		endpoint(s), hotLoopInferred(s), secretInferred(s), panicsInferred(s),
	}
}

func unattributed(caller fakecloud.Caller) bool { return caller.Kind == ownership.Unknown }

// ownerless returns what the operator made for an unknown object, and has not asked to delete.
func ownerless(s State) []fakecloud.Resource {
	return slices.DeleteFunc(s.Cloud().Resources(), func(r fakecloud.Resource) bool {
		return !ownership.MadeByOperator(r) || r.Deleting || !unattributed(r.MadeFor)
	})
}

func whyNoOwner(r fakecloud.Resource) string {
	return fmt.Sprintf("no object has the name or the ID of the %s", trace.DescribeResource(r))
}

// isGoneOrDeleting reports whether an object is gone or being deleted.
func isGoneOrDeleting(s State, key object.Key) bool {
	o := s.Get(key)
	return o == nil || o.GetDeletionTimestamp() != nil
}
