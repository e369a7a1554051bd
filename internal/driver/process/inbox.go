package process

import (
	"context"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/trace"
)

// inbox is where the proxies' goroutines leave work for the world's goroutine.
//
// The world normally takes work from the channel all. But while the API server waits for one of
// the operator's webhooks, the world is in the middle of a write, and can take only work that
// does not write. Such work is offered on a second channel as well: events brings the operator's
// caches up to date before the write, and lookups serves the webhook's own reads and cloud calls.
type inbox struct {
	all, events, lookups chan func()
	// running is nil while there is no process.
	running atomic.Pointer[instance]
	current *scheduler.Current

	// The world's goroutine owns the rest.

	// active is set when the operator has done or been shown something, until it is idle again.
	active bool
	// activity counts those occasions.
	activity int
	delayed  []*delay
}

func newInbox(current *scheduler.Current) *inbox {
	return &inbox{all: make(chan func()), events: make(chan func()), lookups: make(chan func()), current: current}
}

// do has the world's goroutine do something as the operator, and reports whether it did. It does not if the instance
// has been killed meanwhile, or the context ends first. The work is offered on the channel also too, unless that is nil.
func (in *inbox) do(ctx context.Context, run *instance, also chan func(), work func()) (done bool) {
	finished := make(chan struct{})
	offer := func() {
		defer close(finished)
		if in.running.Load() != run {
			return
		}
		defer in.current.Set(in.current.Turn())
		actFor(in.current, object.Key{})
		work()
		done = true
	}
	select {
	case in.all <- offer:
	case also <- offer:
	case <-ctx.Done():
		return false
	}
	<-finished
	return done
}

func (in *inbox) markActive() {
	in.active = true
	in.activity++
}

// delay keeps a reply or an event from the operator for a time.
type delay struct {
	isOver func() bool
	// due is when a held reply comes. It is unset for an event.
	due time.Time
	// onEnd runs when it is over, or the operator is killed. Unset means that nothing does.
	onEnd func()

	released chan struct{}
}

func (d *delay) end() {
	if d.onEnd != nil {
		d.onEnd()
	}
}

// delay returns a channel that closes once a delay is over.
func (in *inbox) delay(d delay) <-chan struct{} {
	d.released = make(chan struct{})
	in.delayed = append(in.delayed, &d)
	return d.released
}

func (in *inbox) releaseDelayed() {
	var waiting []*delay
	for _, d := range in.delayed {
		if !d.isOver() {
			waiting = append(waiting, d)
			continue
		}
		d.end()
		close(d.released)
		in.markActive()
	}
	in.delayed = waiting
}

// dropDelayed forgets what a killed operator was waiting for.
func (in *inbox) dropDelayed() {
	for _, d := range in.delayed {
		d.end()
	}
	in.delayed = nil
}

func (in *inbox) nextDue() (earliest time.Time, found bool) {
	for _, d := range in.delayed {
		if !d.due.IsZero() && (!found || d.due.Before(earliest)) {
			earliest, found = d.due, true
		}
	}
	return earliest, found
}

// actFor makes what happens next the operator's doing, for an object if that is known.
func actFor(current *scheduler.Current, key object.Key) {
	current.Set(scheduler.Turn{Worker: unseenReconcile{key}})
}

// unseenReconcile stands for a reconcile in the other process. It is never queued with the scheduler.
type unseenReconcile struct{ key object.Key }

func (unseenReconcile) Name() string                                     { return "external operator" }
func (unseenReconcile) Work(context.Context, types.NamespacedName) error { return nil }

func (u unseenReconcile) Subject(types.NamespacedName) (trace.Actor, object.Key) {
	return trace.Operator, u.key
}
