package phase

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Condition types and reasons that all families use.
const (
	Ready            = "Ready"
	Paused           = "Paused"
	CredentialsReady = "CredentialsReady"

	APIServerError     = "APIServerError"
	Available          = "Available"
	CredentialsInvalid = "CredentialsInvalid"
	Deleting           = "Deleting"
	DeletionCompleted  = "DeletionCompleted"
	FinalizerError     = "FinalizerError"
)

// Object is a custom resource with a status subresource and conditions.
type Object interface {
	client.Object
	GetConditions() []metav1.Condition
	SetConditions([]metav1.Condition)
}

// Kind describes how one kind is reconciled.
type Kind[T Object] struct {
	// Name is the kind, such as "StackitCluster".
	Name string
	// New returns an empty object.
	New func() T
	// Finalizer is stored by Pass.AddFinalizer and removed once a Plan's deletion is complete.
	Finalizer string
	// InheritedFinalizer is one that another implementation left on objects of this kind. It is
	// never added, but starts a deletion and is removed as Finalizer is. Unset means none.
	InheritedFinalizer string
	// Owner is "Cluster" or "Machine": objects are left alone until such an owner and its
	// Cluster exist, though deletion runs without them. Unset means that none is needed.
	Owner string
	// ReadyReason is the reason of Ready=True. Unset means Available.
	ReadyReason string
	// CheckEvery is the longest time between two passes. Unset means 10 minutes, or a longer Retry-After.
	CheckEvery time.Duration
	// Summarize copies the Ready condition to other status fields before they are saved.
	// Unset means that there are none.
	Summarize func(obj T, ready metav1.Condition)
	// Plan returns the phases of one pass, usually methods of a value that lives as long as the pass.
	Plan func(*Pass[T]) Plan
}

func (k Kind[T]) answersFor(finalizer string) bool {
	return finalizer == k.Finalizer || finalizer == k.InheritedFinalizer
}

// Plan lists the phases of one pass, in order.
type Plan struct {
	// Reconcile runs for a live object. Pass.AddFinalizer must come before its first cloud write;
	// the later it comes, the more of the objects that never got going can be deleted at once.
	Reconcile []Phase
	// Delete runs for an object that is being deleted and has the finalizer. Ready then has the
	// reason Deleting, unless a phase with no condition of its own fails.
	Delete []Phase
	// Release gives up what Delete needed, such as credentials. It runs once the success of Delete
	// is stored, and Delete never runs again. Unset means that there is nothing to give up.
	Release func(context.Context) error
}

// Phase is one step of a pass.
type Phase struct {
	// Condition is the type that reports the outcome. Unset means that only Ready does.
	Condition string
	Run       func(context.Context) Outcome
}

// InOrder runs the steps of one phase until one waits or fails, and returns the last outcome.
func InOrder(ctx context.Context, steps ...func(context.Context) Outcome) (outcome Outcome) {
	for _, step := range steps {
		if outcome = step(ctx); !outcome.OK() {
			break
		}
	}
	return outcome
}
