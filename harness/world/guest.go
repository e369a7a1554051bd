package world

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/store"
	"github.com/seatrial/seatrial/internal/outside"
	"github.com/seatrial/seatrial/internal/profile"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/trace"
)

// Outside is an operator that runs in another process, in place of a family's controllers.
type Outside struct {
	Profile *profile.Profile
	// Admit refuses an object that the operator must never see.
	Admit func(*unstructured.Unstructured) error
	// Access returns the URL of the family's fake, and a credential that it accepts.
	Access func(Member) (url, credential string, err error)
}

// outsideFamily returns the family whose operator is another process, or nil.
func (b *Blueprint) outsideFamily() *loadedFamily {
	if at := slices.IndexFunc(b.families, func(f loadedFamily) bool { return f.Outside != nil }); at >= 0 {
		return &b.families[at]
	}
	return nil
}

// guest is an outside operator within one scenario. It works at its own pace, but the
// world still does one thing at a time: each of its requests, and each event of its
// watches, waits as a visit until the world's goroutine takes it.
type guest struct {
	*World
	family *loadedFamily
	// access is the fake's URL and the operator's credential, which stay the same across restarts.
	access struct{ url, credential string }
	// running is nil while there is no process.
	running atomic.Pointer[incarnation]

	visits chan func()
	// A webhook needs some visits served in the middle of a write, so these offer them too: events to bring
	// its caches up to date first, and lookups while it is at work, which admissions tells of.
	events, lookups chan func()
	admissions      chan (<-chan struct{})

	log     *outside.Log
	changes func() []store.Version
	waiting []*wait
	// stirred is set when the operator has done or been shown something, until it has come to rest.
	stirred bool
	// served counts the visits that stirred it.
	served int

	pace      pace
	shortened []string
	doubts    map[string]string
}

// wait is a reply or an event that is kept back.
type wait struct {
	over     func() bool
	released chan struct{}
	// until is when a held reply is due. It is unset for an event.
	until time.Time
}

// newGuest returns nil unless the operator is an outside one.
func (w *World) newGuest() *guest {
	family := w.host.blueprint.outsideFamily()
	if family == nil {
		return nil
	}
	return &guest{
		World: w, family: family, log: outside.NewLog(), doubts: map[string]string{},
		visits: make(chan func()), events: make(chan func()), lookups: make(chan func()), admissions: make(chan (<-chan struct{})),
	}
}

// arrive starts the operator before the first step. A failure is left for that step to report.
func (g *guest) arrive() {
	if g != nil {
		g.changes = g.store.FollowVersions()
		_ = g.settle()
	}
}

// visit has the world's goroutine do something as the operator, and reports whether it did.
// It is also offered on the given channel, which may be nil.
func (g *guest) visit(ctx context.Context, run *incarnation, also chan func(), do func()) (served bool) {
	done := make(chan struct{})
	work := func() {
		defer close(done)
		defer g.setTurn(g.currentTurn())
		if served = g.running.Load() == run; served {
			g.actFor(object.Key{})
			do()
		}
	}
	select {
	case g.visits <- work:
	case also <- work:
	case <-ctx.Done():
		return false
	}
	<-done
	return served
}

// listen waits for something to happen, and returns what there is to do about it. It is nil when the alarm rang.
func (g *guest) listen(alarm <-chan time.Time) (work func()) {
	var exited chan struct{}
	if run := g.running.Load(); run != nil {
		exited = run.exited
	}
	select {
	case <-alarm:
		return nil
	case work = <-g.visits:
		return work
	case <-g.log.Written:
	case <-exited:
	case <-g.ctx.Done():
	}
	return func() {}
}

func (g *guest) stir() { g.stirred, g.served = true, g.served+1 }

// keepBack returns a channel that closes once a wait is over.
func (g *guest) keepBack(w wait) <-chan struct{} {
	w.released = make(chan struct{})
	g.waiting = append(g.waiting, &w)
	return w.released
}

func (g *guest) release() {
	g.waiting = slices.DeleteFunc(g.waiting, func(w *wait) bool {
		over := w.over()
		if over {
			close(w.released)
			g.stir()
		}
		return over
	})
}

// catchUp does all that the world has to do now, whatever the operator is doing.
func (g *guest) catchUp() error {
	run := g.running.Load()
	// The exit comes first, so that the log is complete when it is reported.
	ended := run != nil && run.hasExited()
	g.readLog()
	if ended {
		g.fail(fmt.Errorf("the operator ended by itself (%s)", run.ending))
	}
	if err := g.work(); err != nil {
		return err
	}
	g.followChanges()
	g.release()
	if g.running.Load() == nil && !g.operator.stopped {
		if err := g.launch(); err != nil {
			return g.breakDown(errors.Join(errors.New("starting the operator"), err))
		}
	}
	return nil
}

func (g *guest) readLog() {
	lines, err := g.log.Take()
	for _, line := range lines {
		g.Record(&trace.Entry{Type: trace.Log, Actor: trace.Operator, Text: line, Failed: outside.IsError(line)})
	}
	g.fail(err)
}

// OperatorLog returns the end of an outside operator's log, or nothing for any other.
func (w *World) OperatorLog(most int) []string {
	if w.guest == nil {
		return nil
	}
	var lines []string
	for _, e := range w.trace.Entries() {
		if e.Type == trace.Log && e.Actor == trace.Operator {
			lines = append(lines, e.Text)
		}
	}
	// What came after the failure may explain it, such as the rest of a panic.
	late, _ := w.guest.log.Take()
	return outside.Tail(w.trace.HideSecretsInLines(append(lines, late...)), most)
}

// actFor makes what happens next the operator's doing, for an object if that is known.
func (g *guest) actFor(key object.Key) { g.setTurn(scheduler.Turn{Worker: guestTurn{key}}) }

// guestTurn stands for a reconcile that cannot be seen. It is never booked.
type guestTurn struct{ key object.Key }

func (guestTurn) Name() string                                     { return "outside operator" }
func (guestTurn) Work(context.Context, types.NamespacedName) error { return nil }

func (t guestTurn) Subject(types.NamespacedName) (trace.Actor, object.Key) {
	return trace.Operator, t.key
}
