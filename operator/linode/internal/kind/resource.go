package kind

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
)

// ReadLag is how long reads may miss a resource that Linode might have created. One that has an ID surely was, and gets Patience.
const ReadLag = 2 * time.Minute

// Resource is the one cloud resource that an object stands for.
type Resource[T Object, R any] struct {
	Pass *Pass[T]
	// Noun names it in messages.
	Noun string
	// ID is the one in the spec, from the user or from an earlier pass. Unset means that there is none.
	ID int
	// Interval is the time between looks while Linode works on it.
	Interval time.Duration
	// IfGone tells the user what to do if ID leads nowhere.
	IfGone string

	Get func(ctx context.Context, id int) (*R, error)
	// Search finds the resources that carry Mark, which is the object's owner tag or label.
	Search func(ctx context.Context, mark string) ([]R, error)
	Mark   string
	// Identify returns a resource's ID and whether it was made for the object.
	Identify func(*R) (id int, ours bool)
}

// Find returns the resource, or nil with an OK outcome if one has to be created.
// One whose ID is in the spec is never replaced, because others depend on its ID and addresses.
func (r Resource[T, R]) Find(ctx context.Context) (*R, phase.Outcome) {
	found, err := r.read(ctx)
	switch {
	case err != nil && r.ID == 0:
		return nil, phase.Fail(v1alpha2.ReasonCreateError, err)
	case err != nil:
		return nil, phase.Fail(v1alpha2.ReasonUpdateError, err)
	case found != nil:
		return found, phase.Next()
	case r.ID == 0 && !r.Pass.Pending().Sent(r.Noun, ReadLag):
		return nil, phase.Next()
	case r.mayBeHidden():
		return nil, r.wait(v1alpha2.ReasonProvisioning, "to show up")
	default:
		return nil, phase.Stuck(v1alpha2.ReasonNotFound, "the %s %d does not exist: %s", r.Noun, r.ID, r.IfGone)
	}
}

// Ensure is Find, but calls create if need be.
func (r Resource[T, R]) Ensure(ctx context.Context, create func(context.Context) (*R, error)) (*R, phase.Outcome) {
	resource, outcome := r.Find(ctx)
	if resource != nil || !outcome.OK() {
		return resource, outcome
	}
	return r.Create(ctx, create)
}

// Create calls create, once Find has said so.
func (r Resource[T, R]) Create(ctx context.Context, create func(context.Context) (*R, error)) (resource *R, _ phase.Outcome) {
	err := r.Pass.Pending().Around(ctx, r.Noun, func() (err error) {
		resource, err = create(ctx)
		return err
	})
	if err != nil {
		return nil, phase.Fail(v1alpha2.ReasonCreateError, err)
	}
	id, _ := r.Identify(resource)
	r.Pass.Event(corev1.EventTypeNormal, "Created", "Created the %s %d", r.Noun, id)
	return resource, phase.Next()
}

// Delete has remove deal with the object's own resource, and waits until Linode says that it is gone.
// A resource that the user gave by ID, or any if remove is nil, is kept: leave, unless nil, takes the object's parts off it.
func (r Resource[T, R]) Delete(ctx context.Context, remove, leave func(context.Context, *R) phase.Outcome) phase.Outcome {
	found, err := r.read(ctx)
	if err != nil {
		return phase.Fail(v1alpha2.ReasonDeleteError, err)
	}
	if found == nil && r.mayBeHidden() {
		return r.wait(phase.Deleting, "to show up, in case it was created")
	}
	if found != nil {
		id, ours := r.Identify(found)
		if ours && remove != nil {
			return r.remove(ctx, found, remove)
		}
		if leave != nil {
			if outcome := leave(ctx, found); !outcome.OK() {
				return outcome
			}
		}
		r.Pass.Event(corev1.EventTypeNormal, "Kept", "Kept the %s %d", r.Noun, id)
	}
	if r.ID == 0 || remove == nil {
		return phase.Next()
	}
	// The user may have put that ID in place of the one we made.
	r.ID = 0
	return r.Delete(ctx, remove, nil)
}

func (r Resource[T, R]) remove(ctx context.Context, found *R, remove func(context.Context, *R) phase.Outcome) phase.Outcome {
	if outcome := remove(ctx, found); !outcome.OK() {
		return outcome
	}
	id, _ := r.Identify(found)
	switch remains, err := r.Get(ctx, id); {
	case err != nil:
		return phase.Fail(v1alpha2.ReasonDeleteError, err)
	case remains != nil:
		return r.wait(phase.Deleting, "to be deleted")
	}
	r.Pass.Event(corev1.EventTypeNormal, "Deleted", "Deleted the %s %d", r.Noun, id)
	return phase.Next()
}

func (r Resource[T, R]) read(ctx context.Context) (found *R, err error) {
	if r.ID != 0 {
		found, err = r.Get(ctx, r.ID)
	} else {
		var marked []R
		if marked, err = r.Search(ctx, r.Mark); len(marked) > 0 {
			found = &marked[0]
		}
	}
	if found != nil {
		r.Pass.Pending().Clear(r.Noun)
	}
	return found, err
}

func (r Resource[T, R]) mayBeHidden() bool {
	return r.Pass.Pending().Within(r.Noun, ReadLag) || r.ID != 0 && r.Pass.Pending().Within(r.Noun, Patience)
}

func (r Resource[T, R]) wait(reason, what string) phase.Outcome {
	return phase.Wait(r.Pass.Poll(r.Interval), reason, "waiting for the %s %s", r.Noun, what)
}
