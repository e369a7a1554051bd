package world

import (
	"encoding/json"
	"io"
	"net/http"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apiwatch "k8s.io/apimachinery/pkg/watch"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/store"
	"github.com/seatrial/seatrial/internal/outside"
	"github.com/seatrial/seatrial/internal/trace"
)

// leaseKind changes all the time under leader election, which is no sign of work.
const leaseKind = "Lease"

// watch is one of an outside operator's watches. Knowing which changes it has yet to pass on tells a slow API
// server from an operator with nothing to do, and lets the changes of all kinds arrive in the order they were made.
// Otherwise a step's changes would race each other, and an object could be seen before its owner.
type watch struct {
	kind      schema.GroupKind
	namespace string
	// filtered is set if it has a selector, so that it is not known which changes it passes on.
	filtered bool
	// open is set once it has passed on the objects that were there before.
	open    bool
	owed    []debt
	lagging bool
	closed  bool
}

// debt is a change that a watch has yet to pass on.
type debt struct {
	object.Change
	// place is its order among the changes of all kinds.
	place int
}

func (w *watch) owes() bool     { return len(w.owed) > 0 && !w.lagging && !w.closed }
func (w *watch) isBehind() bool { return w.owes() || !w.open && !w.closed }

// watchEvent is the little that the proxy needs of an event.
type watchEvent struct {
	Type   apiwatch.EventType `json:"type"`
	Object struct {
		Metadata struct{ Namespace, Name, ResourceVersion string } `json:"metadata"`
	} `json:"object"`
}

// tells reports whether the event is of a change to its watch's kind.
func (e watchEvent) tells(change object.Change) bool {
	meta := e.Object.Metadata
	if change.Key.Namespace != meta.Namespace || change.Key.Name != meta.Name {
		return false
	}
	if change.New == nil {
		return e.Type == apiwatch.Deleted
	}
	return e.Type != apiwatch.Deleted && change.New.GetResourceVersion() == meta.ResourceVersion
}

func (g *guest) relayWatch(run *incarnation, out http.ResponseWriter, r *http.Request) {
	target, query := apiserver.TargetOf(r.URL.Path), r.URL.Query()
	w := &watch{namespace: target.Namespace, filtered: target.Name+query.Get("labelSelector")+query.Get("fieldSelector") != ""}
	also := g.lookups
	defer func() { g.visit(run.ctx, run, also, func() { w.closed = true }) }()
	visit := func(do func()) {
		if !g.visit(r.Context(), run, also, do) {
			panic(http.ErrAbortHandler)
		}
		if w.open {
			also = g.events
		}
	}
	visit(func() {
		kind, _ := g.server.Kinds.Serving(target.Resource)
		w.kind = kind.GroupKind()
		g.noteWatch(target.Resource)
		run.watches = append(slices.DeleteFunc(run.watches, func(other *watch) bool { return other.closed }), w)
		g.stir()
	})
	request, err := g.upstream(r.Context(), r, nil)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	response, err := g.transportOut().RoundTrip(request)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		refusal, _ := io.ReadAll(response.Body)
		// Of a read, account only notices a missing permission, which cannot fail.
		visit(func() {
			_ = g.account(trace.Operator, request, nil, apiReply{code: response.StatusCode, body: refusal})
		})
		writeReply(out, response.StatusCode, response.Header, refusal)
		return
	}
	writeReply(out, response.StatusCode, response.Header, nil)
	flusher := http.NewResponseController(out)
	_ = flusher.Flush() // If the operator has gone, the request's context says so.
	// A bookmark ends the initial events.
	visit(func() { w.open = query.Get("sendInitialEvents") != "true" })

	for decoder := json.NewDecoder(response.Body); ; {
		var raw json.RawMessage
		var event watchEvent
		if decoder.Decode(&raw) != nil || json.Unmarshal(raw, &event) != nil {
			return
		}
		var due <-chan struct{}
		var paid int
		visit(func() { due, paid = g.queue(run, w, event) })
		if due != nil {
			select {
			case <-due:
			case <-r.Context().Done():
				return
			}
		}
		if paid > 0 && run.lastShown.Swap(w) != w {
			// Each watch has a connection and a cache of its own, so the last event must be in before this one.
			outside.AwaitIdle(run.process.PID())
		}
		_, _ = out.Write(append(raw, '\n'))
		_ = flusher.Flush()
		if paid > 0 {
			visit(func() { w.owed = w.owed[paid:]; g.stir() })
		}
	}
}

// queue returns what an event must wait for on its way to the operator, if anything, and how many debts it pays.
func (g *guest) queue(run *incarnation, w *watch, event watchEvent) (due <-chan struct{}, paid int) {
	g.followChanges()
	if event.Type == apiwatch.Bookmark {
		w.open = true
	} else if w.kind.Kind != leaseKind {
		g.stir()
	}
	paid = 1 + slices.IndexFunc(w.owed, func(d debt) bool { return event.tells(d.Change) })
	isDue := func() bool {
		w.lagging = slices.ContainsFunc(g.view.underway, func(late lateChange) bool { return late.Key.GroupKind() == w.kind && event.tells(late.Change) })
		return !w.lagging && (paid == 0 || !slices.ContainsFunc(run.watches, func(other *watch) bool {
			return other != w && other.owes() && other.owed[0].place < w.owed[0].place
		}))
	}
	if isDue() {
		return nil, paid
	}
	return g.keepBack(wait{over: isDue}), paid
}

// showAll returns once the operator's caches have every change so far, but for those that lag.
func (g *guest) showAll() {
	run := g.running.Load()
	if run == nil || !run.up.Load() {
		return
	}
	g.followChanges()
	for g.release(); slices.ContainsFunc(run.watches, (*watch).owes); g.release() {
		select {
		case work := <-g.events:
			work()
		case <-run.ctx.Done():
			return
		}
	}
	outside.AwaitIdle(run.process.PID())
}

// followChanges notes what each watch has come to owe, and returns the changes since it was last called.
func (g *guest) followChanges() []store.Version {
	changes, run := g.changes(), g.running.Load()
	if run == nil {
		return changes
	}
	for _, change := range changes {
		run.changes++
		for _, w := range run.watches {
			if w.kind != change.Key.GroupKind() || w.kind.Kind == leaseKind || w.namespace != metav1.NamespaceAll && w.namespace != change.Key.Namespace {
				continue
			}
			if g.stir(); w.open && !w.filtered {
				w.owed = append(w.owed, debt{change.Change, run.changes})
			}
		}
	}
	return changes
}
