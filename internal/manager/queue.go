package manager

import (
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/seatrial/seatrial/internal/scheduler"
)

// queue is a work queue whose items wait in the scheduler, on the scenario's clock.
type queue struct {
	*controller
	limiter rateLimiter
}

func (q *queue) Add(item reconcile.Request) { q.AddAfter(item, 0) }

func (q *queue) AddRateLimited(item reconcile.Request) { q.AddAfter(item, q.limiter.When(item)) }

func (q *queue) AddAfter(item reconcile.Request, delay time.Duration) {
	if !q.ShuttingDown() {
		options := q.manager.options
		options.Scheduler.Add(scheduler.Turn{Worker: q.controller, Item: item.NamespacedName}, options.Clock.Now().Add(delay))
	}
}

func (q *queue) Get() (item reconcile.Request, shutdown bool) {
	q.listen()
	select {
	case item = <-q.items:
		return item, false
	case <-q.manager.ctx.Done():
		return item, true
	}
}

func (q *queue) Done(reconcile.Request)                 { q.endTurn() }
func (q *queue) Forget(item reconcile.Request)          { q.limiter.Forget(item) }
func (q *queue) NumRequeues(item reconcile.Request) int { return q.limiter.NumRequeues(item) }
func (q *queue) ShuttingDown() bool                     { return q.manager.ctx.Err() != nil }

// The manager's context ends the queue, and only metrics ask for its length.
func (q *queue) ShutDown()          {}
func (q *queue) ShutDownWithDrain() {}
func (q *queue) Len() int           { return 0 }
