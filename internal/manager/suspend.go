package manager

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/trace"
)

// suspension is the rest of a reconcile that waits for virtual time to pass.
type suspension struct {
	of     *controller
	resume chan struct{}
}

// Suspend ends a turn in mid-reconcile, and returns in a later one, at the given
// time. Call it from the reconcile. An error means that the manager has stopped.
func Suspend(turn scheduler.Turn, until time.Time) error {
	var c *controller
	switch worker := turn.Worker.(type) {
	case *controller:
		c = worker
	case *suspension:
		c = worker.of
	default:
		return errors.New("only a reconcile can wait")
	}
	s := &suspension{of: c, resume: make(chan struct{})}
	c.suspended[turn.Item] = s
	c.manager.options.Scheduler.Add(scheduler.Turn{Worker: s, Item: turn.Item}, until)
	c.endTurn()
	select {
	case <-s.resume:
		return nil
	case <-c.manager.ctx.Done():
		return c.manager.ctx.Err()
	}
}

// Busy is true as it would be in a real controller: while that item is being
// reconciled, and while all its workers are taken.
func (c *controller) Busy(item types.NamespacedName) bool {
	return c.suspended[item] != nil || len(c.suspended) >= c.workers
}

func (s *suspension) Name() string { return s.of.Name() + " resumed" }

func (s *suspension) Subject(item types.NamespacedName) (trace.Actor, object.Key) {
	return s.of.Subject(item)
}

func (s *suspension) Work(ctx context.Context, item types.NamespacedName) error {
	delete(s.of.suspended, item)
	s.of.manager.current.Store(s.of)
	close(s.resume)
	return s.of.awaitTurnEnd(ctx)
}
