package world

import (
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apiwatch "k8s.io/apimachinery/pkg/watch"

	"github.com/seatrial/seatrial/harness/internal/apiserver"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/trace"
)

// watch is one of an outside operator's watches. Knowing which changes it has yet
// to pass on tells a slow API server from an operator with nothing to do.
type watch struct {
	kind      schema.GroupKind
	namespace string
	// filtered is set if it has a selector, so that it is not known which changes it passes on.
	filtered bool
	// shown and owed are resource versions: the latest that it has passed on, and that it must.
	shown, owed   int64
	open, lagging bool
	closed        atomic.Bool
}

func (w *watch) isBehind() bool {
	return !w.closed.Load() && (!w.open || w.shown < w.owed && !w.lagging)
}

// watchEvent is the little that the proxy needs of an event.
type watchEvent struct {
	Type   apiwatch.EventType `json:"type"`
	Object struct {
		Metadata struct{ Namespace, Name, ResourceVersion string } `json:"metadata"`
	} `json:"object"`
}

func (g *guest) relayWatch(run *incarnation, out http.ResponseWriter, r *http.Request) {
	target, query := apiserver.TargetOf(r.URL.Path), r.URL.Query()
	w := &watch{namespace: target.Namespace, filtered: query.Get("labelSelector")+query.Get("fieldSelector") != ""}
	if query.Get("sendInitialEvents") == "true" {
		w.owed = 1 // At least the bookmark that ends them.
	}
	defer w.closed.Store(true)
	visit := func(do func()) {
		if !g.visit(r.Context(), run, true, do) {
			panic(http.ErrAbortHandler)
		}
	}
	visit(func() {
		g.followChanges()
		kind, _ := g.server.Kinds.Serving(target.Resource)
		w.kind = kind.GroupKind()
		run.watches = append(slices.DeleteFunc(run.watches, func(other *watch) bool { return other.closed.Load() }), w)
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
		visit(func() { _ = g.account(trace.Operator, request, nil, response.StatusCode, refusal) })
		writeReply(out, response.StatusCode, response.Header, refusal)
		return
	}
	writeReply(out, response.StatusCode, response.Header, nil)
	visit(func() { w.open = true })

	for decoder, flusher := json.NewDecoder(response.Body), http.NewResponseController(out); flusher.Flush() == nil; {
		var raw json.RawMessage
		var event watchEvent
		if decoder.Decode(&raw) != nil || json.Unmarshal(raw, &event) != nil {
			return
		}
		var late <-chan struct{}
		visit(func() { late = g.show(w, event) })
		if late != nil {
			select {
			case <-late:
			case <-r.Context().Done():
				return
			}
		}
		_, _ = out.Write(append(raw, '\n')) // The flush fails too.
	}
}

// show notes an event on its way to the operator. If its cache is to lag, it returns what to wait for first.
func (g *guest) show(w *watch, event watchEvent) (late <-chan struct{}) {
	meta := event.Object.Metadata
	w.shown = max(w.shown, versionOf(meta.ResourceVersion))
	if event.Type != apiwatch.Bookmark && w.kind.Kind != "Lease" {
		g.stir()
	}
	key := object.NewKey(w.kind, meta.Namespace, meta.Name)
	arrived := func() bool {
		w.lagging = slices.ContainsFunc(g.view.underway, func(change lateChange) bool {
			return change.Key == key && (change.New == nil && event.Type == apiwatch.Deleted || change.New != nil && change.New.GetResourceVersion() == meta.ResourceVersion)
		})
		return !w.lagging
	}
	if arrived() {
		return nil
	}
	return g.keepBack(wait{over: arrived})
}

// followChanges notes what each watch has come to owe, and returns the changes since it was last called.
func (g *guest) followChanges() []object.Change {
	changes, run := g.changes(), g.running.Load()
	if run == nil {
		return changes
	}
	for _, change := range changes {
		for _, w := range run.watches {
			if w.kind != change.Key.GroupKind() || w.kind.Kind == "Lease" || w.namespace != metav1.NamespaceAll && w.namespace != change.Key.Namespace {
				continue
			}
			switch g.stir(); {
			case w.filtered:
			case change.New != nil:
				w.owed = max(w.owed, versionOf(change.New.GetResourceVersion()))
			default:
				// A removal's own version is not kept, but is later than all before it.
				w.owed = max(w.owed, versionOf(change.Old.GetResourceVersion())) + 1
			}
		}
	}
	return changes
}

// versionOf reads a resource version, which here is always etcd's revision. An error event has none.
func versionOf(text string) int64 {
	version, _ := strconv.ParseInt(text, 10, 64)
	return version
}
