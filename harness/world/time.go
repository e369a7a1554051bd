package world

import (
	"fmt"
	"time"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/kube/gc"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/trace"
)

// Settle does all the work that is due at this instant, and lets an outside operator come to rest.
func (w *World) Settle() error {
	if w.guest != nil {
		return w.guest.settle()
	}
	return w.work()
}

func (w *World) work() error {
	taken := map[scheduler.Turn]int{}
	for w.Err() == nil {
		w.cloud.Advance()
		if err := w.deliver(); err != nil {
			w.fail(err)
			break
		}
		turn, due := w.scheduler.Take(w.Now())
		if !due {
			// A claim can also depend on the time, or on a held reply, and neither leaves an entry.
			w.runStandingChecks()
			break
		}
		// Only a scenario that waives the hot-loop invariant gets here. Time must still be able to pass.
		if taken[turn]++; taken[turn] > invariant.EndlessReconciles {
			if _, key := turn.Worker.Subject(turn.Item); key != (object.Key{}) {
				w.scheduler.Add(turn, w.Now().Add(time.Minute))
				continue
			}
		}
		w.run(turn)
	}
	return w.Err()
}

// Pass lets time go by and does all the work on the way. It stops early at the
// first settled instant at which done is true; done may be nil.
func (w *World) Pass(duration time.Duration, done func() bool) error {
	if duration > clock.Limit-w.Elapsed() {
		return fmt.Errorf("a scenario can span at most %d days", clock.Limit/(24*time.Hour))
	}
	if w.guest != nil {
		return w.guest.pass(duration, done)
	}
	deadline := w.Now().Add(duration)
	for {
		if err := w.Settle(); err != nil || done != nil && done() || !w.Now().Before(deadline) {
			return err
		}
		if err := w.clock.AdvanceTo(w.ctx, w.nextDue(deadline)); err != nil {
			return err
		}
	}
}

// nextDue returns when there is next something to do, or the deadline if that comes first.
func (w *World) nextDue(deadline time.Time) time.Time {
	for _, upcoming := range []func() (time.Time, bool){w.scheduler.NextDue, w.cloud.NextChange, w.nextArrival} {
		if at, ok := upcoming(); ok && at.Before(deadline) {
			deadline = at
		}
	}
	return deadline
}

// Reorder makes another seed decide, from now on, the order of work that is due at one instant.
func (w *World) Reorder(seed uint64) { w.scheduler.Reseed(seed) }

// deliver lets everything that watches react to all changes so far.
func (w *World) deliver() error {
	w.finishCrash()
	for _, api := range w.apis {
		api.view.catchUp(w.Now())
		if api.collector.Due() {
			w.book(api.collector)
		}
		if api.collector.Refused() {
			w.scheduler.Add(scheduler.Turn{Worker: api.collector}, w.Now().Add(gc.RetryInterval))
		}
	}
	w.standIns.Deliver()
	for _, c := range w.crews {
		if err := w.muster(c); err != nil {
			return err
		}
	}
	return w.kubelet.Clusters.Deliver()
}

// book makes a worker that has a single item due now.
func (w *World) book(worker scheduler.Worker) {
	w.scheduler.Add(scheduler.Turn{Worker: worker}, w.Now())
}

func (w *World) run(turn scheduler.Turn) {
	w.setTurn(turn)
	if err := turn.Worker.Work(w.ctx, turn.Item); err != nil {
		w.fail(fmt.Errorf("%s: %w", turn.Worker.Name(), err))
		return
	}
	w.setTurn(scheduler.Turn{})
}

func (w *World) setTurn(turn scheduler.Turn) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.turn = turn
	if w.turnEnded != nil {
		close(w.turnEnded)
		w.turnEnded = nil
	}
}

func (w *World) currentTurn() scheduler.Turn {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.turn
}

// subject says whose turn it is. Between turns it is the scenario's.
func (w *World) subject() (trace.Actor, object.Key) {
	turn := w.currentTurn()
	if turn.Worker == nil {
		return trace.Scenario, object.Key{}
	}
	return turn.Worker.Subject(turn.Item)
}

// Reconciling returns the object whose reconcile was under way when the scenario was cut short.
func (w *World) Reconciling() (object.Key, bool) {
	_, key := w.subject()
	return key, key != object.Key{}
}
