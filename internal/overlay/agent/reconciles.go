//go:build go1.24

package agent

import (
	"context"
	"fmt"
	"runtime/pprof"
	"time"
	"unsafe"

	"github.com/seatrial/seatrial/internal/overlay/wire"
)

// Reconciles tells the harness of each reconcile, and knows which one a goroutine works for.
//
// A context would not do for that, since much code calls its SDK with context.Background. Profiler
// labels stay with a goroutine whatever it calls, and pass to the goroutines that it starts.
type Reconciles struct {
	harness *harness
	labels  func() unsafe.Pointer
	// kinds holds the group and kind of each controller, by its name.
	kinds    map[string]wire.Subject
	byLabels map[unsafe.Pointer]*reconcile
	// next holds the reconcile whose turn it is, for each controller whose queue has yet to give out that item again.
	next     map[any]*reconcile
	askReads bool
}

type reconcile struct {
	id             uint32
	subject        wire.Subject
	entered, ended bool
}

func newReconciles(h *harness, labels func() unsafe.Pointer) *Reconciles {
	return &Reconciles{
		harness: h, labels: labels, kinds: map[string]wire.Subject{}, byLabels: map[unsafe.Pointer]*reconcile{}, next: map[any]*reconcile{},
	}
}

// Declare says which kind a controller is for.
func (r *Reconciles) Declare(controller, group, kind string) {
	r.kinds[controller] = wire.Subject{Group: group, Kind: kind}
}

// Take is called by a worker with the item that it has taken from its controller's queue. It reports whether
// the worker is to reconcile that now. Otherwise the worker must put it back.
//
// An item first waits here for its turn. To the queue it is being reconciled all that time, so any event for it
// would earn it a second reconcile, and a real manager would often not get one. Putting it back undoes that.
// It runs when it next comes out, and the items ahead of it go round until then.
func (r *Reconciles) Take(controller any, controllerName, namespace, name string) bool {
	subject := r.kinds[controllerName]
	subject.Controller, subject.Namespace, subject.Name = controllerName, namespace, name
	next := r.next[controller]
	if next == nil {
		next = &reconcile{id: r.harness.newID(), subject: subject}
		r.harness.ask(wire.Begin, next.id, wire.Encode(subject))
		r.next[controller] = next
		return false
	}
	if next.subject != subject {
		return false
	}
	delete(r.next, controller)
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("controller", controllerName)))
	r.byLabels[r.labels()] = next
	return true
}

// Enter is called as the reconciler is. Call end from a deferred function, with what recover gave.
func (r *Reconciles) Enter() (end func(requeueAfter time.Duration, err error, cause any)) {
	begun := r.byLabels[r.labels()]
	if begun == nil || begun.entered {
		// The program has called a controller by itself, and not through its queue.
		return func(time.Duration, error, any) {}
	}
	begun.entered = true
	return func(requeueAfter time.Duration, err error, cause any) {
		outcome := wire.Outcome{RequeueAfter: requeueAfter}
		if err != nil {
			outcome.Failed, outcome.Error = true, err.Error()
		}
		if cause != nil {
			outcome.Failed, outcome.Error, outcome.PanicSite = true, fmt.Sprint("panic: ", cause), panicSite()
			outcome.Panic = fmt.Sprintf("%v (in %s)", cause, outcome.PanicSite)
		}
		begun.ended = true
		pprof.SetGoroutineLabels(context.Background())
		r.harness.send(wire.End, begun.id, wire.Encode(outcome))
	}
}

// Current returns the wire.ReconcileHeader of the calling goroutine, or "" if it works for no reconcile. That may have ended.
func (r *Reconciles) Current() string {
	current := r.byLabels[r.labels()]
	if current == nil {
		return ""
	}
	return fmt.Sprint(current.id, " ", callSite())
}

// CachedRead returns the Status with which a reconcile's read from the cache is to fail, or nothing.
// It spares event handlers, which would drop an event in a way that no real cache can make them.
func (r *Reconciles) CachedRead(group, kind string) []byte {
	if !r.askReads {
		return nil
	}
	current := r.byLabels[r.labels()]
	if current == nil || current.ended {
		return nil
	}
	return r.harness.ask(wire.CachedRead, r.harness.newID(), wire.Encode(wire.Read{Reconcile: current.id, Group: group, Kind: kind}))
}
