package controller

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/seatrial/seatrial/operator/internal/cloud"
	"github.com/seatrial/seatrial/operator/internal/pending"
	"github.com/seatrial/seatrial/operator/internal/phase"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

// readLag is the longest that reads are expected to miss a new resource.
const readLag = 3 * time.Minute

type pendingCreates = pending.Creates[infrav1.PendingCreate]

type resource interface{ Common() project.Resource }

// part is a cloud resource of which an object has exactly one, such as the bastion's public IP.
// Creates are not idempotent and reads can lag, so its methods are the only way to make or remove one.
type part[T resource] struct {
	// name appears in messages and in status.pendingCreates.
	name string
	// id is the status field that records it.
	id      *string
	pending pendingCreates

	list func(context.Context) ([]T, error)
	// get reads the recorded resource whatever its labels. Unset means that an ID is no proof of ownership.
	get    func(ctx context.Context, id string) (T, error)
	delete func(ctx context.Context, id string) error
}

// presence is what a search for a part found.
type presence int

const (
	absent presence = iota
	// unseen means that a create has succeeded or may have, but reads do not show a result yet.
	unseen
	dying
	present
)

// search returns every resource that is, or was, this part.
func (p part[T]) search(ctx context.Context) ([]T, error) {
	found, err := p.list(ctx)
	if err != nil || p.get == nil || *p.id == "" || indexOf(found, *p.id) >= 0 {
		return found, err
	}
	// Lists can lag, and labels can be edited.
	recorded, err := p.get(ctx, *p.id)
	if err != nil {
		return found, cloud.IgnoreNotFound(err)
	}
	return append(found, recorded), nil
}

// find returns the part and records its ID. If a lost reply has left several,
// it keeps the recorded one or else the oldest, and deletes the others.
func (p part[T]) find(ctx context.Context) (kept T, _ presence, _ error) {
	found, err := p.search(ctx)
	if err != nil {
		return kept, absent, err
	}
	missing := len(found) == 0 || *p.id != "" && indexOf(found, *p.id) < 0
	if missing && p.pending.Within(p.name, readLag) {
		return kept, unseen, nil
	}
	live := slices.DeleteFunc(slices.Clone(found), func(r T) bool { return r.Common().Dying })
	switch {
	case len(found) == 0:
		*p.id = ""
		return kept, absent, nil
	case len(live) == 0:
		p.pending.Clear(p.name)
		return kept, dying, nil
	}
	slices.SortFunc(live, func(a, b T) int {
		return cmp.Or(a.Common().Created.Compare(b.Common().Created), cmp.Compare(a.Common().ID, b.Common().ID))
	})
	keep := max(indexOf(live, *p.id), 0)
	kept = live[keep]
	*p.id = kept.Common().ID
	p.pending.Clear(p.name)
	return kept, present, p.deleteLive(ctx, slices.Delete(live, keep, keep+1))
}

// create makes the part, which find has reported absent, and then looks for it.
func (p part[T]) create(ctx context.Context, request func(context.Context) (id string, err error)) (made T, _ presence, _ error) {
	err := p.pending.Around(ctx, p.name, func() (err error) {
		*p.id, err = request(ctx)
		return err
	})
	if err != nil {
		return made, absent, err
	}
	return p.find(ctx)
}

// ensure is find, and create if need be. Unless the outcome is OK, there is no part to use yet.
func (p part[T]) ensure(ctx context.Context, failure string, request func(context.Context) (string, error)) (T, phase.Outcome) {
	found, state, err := p.find(ctx)
	if err == nil && state == absent {
		found, state, err = p.create(ctx, request)
	}
	return found, p.outcome(state, failure, err)
}

func (p part[T]) outcome(state presence, failure string, err error) phase.Outcome {
	switch {
	case err != nil:
		return phase.Fail(failure, err)
	case state == present:
		return phase.Next()
	case state == dying:
		return phase.Wait(shortPoll, provisioning, "waiting for the previous %s to be deleted", p.name)
	default:
		return phase.Wait(serverPoll, provisioning, "waiting for the cloud to show the new %s", p.name)
	}
}

// remove deletes the part and any duplicates. The outcome is OK once the cloud says that they are gone.
func (p part[T]) remove(ctx context.Context, waiting, failure string) phase.Outcome {
	found, err := p.search(ctx)
	if err != nil {
		return phase.Fail(failure, err)
	}
	switch {
	case *p.id != "" && indexOf(found, *p.id) < 0 && p.pending.Within(p.name, readLag):
		// What cannot be read yet may still be deleted.
		if err := p.delete(ctx, *p.id); err != nil {
			return phase.Fail(failure, err)
		}
	case len(found) > 0:
		p.pending.Clear(p.name)
	}
	if slices.ContainsFunc(found, func(r T) bool { return !r.Common().Dying }) {
		if err := p.deleteLive(ctx, found); err != nil {
			return phase.Fail(failure, err)
		}
		if found, err = p.search(ctx); err != nil {
			return phase.Fail(failure, err)
		}
	}
	switch {
	case len(found) > 0:
		return phase.Wait(shortPoll, waiting, "waiting for the %s to be deleted", p.name)
	case p.pending.Within(p.name, readLag):
		return phase.Wait(serverPoll, waiting, "waiting to see whether the last request for a %s made one", p.name)
	}
	*p.id = ""
	p.pending.Clear(p.name)
	return phase.Next()
}

func (p part[T]) deleteLive(ctx context.Context, resources []T) error {
	for _, r := range resources {
		if r.Common().Dying {
			continue
		}
		if err := p.delete(ctx, r.Common().ID); err != nil {
			return err
		}
	}
	return nil
}

func indexOf[T resource](resources []T, id string) int {
	return slices.IndexFunc(resources, func(r T) bool { return r.Common().ID == id })
}
