package apiserver

import (
	"context"
	"encoding/json"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/replay"
)

// Replayer is what it takes to answer one scenario's requests in the API server's place. It is safe for concurrent use.
type Replayer struct {
	kinds *Kinds
	cache *writeBack
}

// Snapshot is all that the API server would read for a request about one object.
type Snapshot struct {
	// Object is its JSON, or nil if there is none.
	Object []byte
	// Namespace is what admission can see of its namespace.
	Namespace []byte
	WallTime  string

	key    object.Key
	events int
}

// Snapshot reports false if only the API server can answer about a target, which must have a name.
func (r *Replayer) Snapshot(target Target) (s Snapshot, _ bool) {
	kind, known := r.kinds.Serving(target.Resource)
	// The API server keeps objects of its own in kube-system, which the mirror leaves out.
	if !known || !kind.isPlain() || kind.computesWithTimes() || target.Namespace == metav1.NamespaceSystem {
		return s, false
	}
	w, m := r.cache, r.cache.mirror
	m.mu.Lock()
	defer m.mu.Unlock()
	if w.suspended || w.inFlight > 0 {
		return s, false
	}
	s = Snapshot{WallTime: w.wallTime, key: object.NewKey(kind.GroupKind(), target.Namespace, target.Name), events: w.events}
	if known := w.records[s.key]; known != nil {
		s.Object = known.text
	}
	if target.Namespace == "" {
		return s, true
	}
	// The API server learns from a watch that a namespace is going, so what it answers then varies.
	namespace := m.store.Get(object.NewKey(corev1.SchemeGroupVersion.WithKind("Namespace").GroupKind(), "", target.Namespace))
	if namespace == nil || namespace.GetDeletionTimestamp() != nil {
		return s, false
	}
	var err error
	s.Namespace, err = json.Marshal([]map[string]string{namespace.GetLabels(), namespace.GetAnnotations()})
	return s, err == nil
}

// NewVersion returns a resource version that is later than every other.
func (r *Replayer) NewVersion() string {
	r.cache.mirror.mu.Lock()
	defer r.cache.mirror.mu.Unlock()
	r.cache.version++
	return strconv.FormatInt(r.cache.version, 10)
}

// Store gives the mirror the states of an answer, as if the API server had stored them.
// It reports false, and stores nothing, if anything has happened since the snapshot.
func (r *Replayer) Store(s Snapshot, a replay.Answer) (stored bool, err error) {
	w, m := r.cache, r.cache.mirror
	m.mu.Lock()
	defer m.mu.Unlock()
	if w.events != s.events {
		return false, nil
	}
	w.events++
	for _, text := range a.States {
		var o *unstructured.Unstructured
		state := w.recordOf(s.key, a.Path)
		if text == nil {
			// A removal takes a version, as it does a revision.
			w.version++
		} else {
			if o, err = m.parse(text); err != nil {
				return false, err
			}
			state.version, _ = strconv.ParseInt(o.GetResourceVersion(), 10, 64) // NewVersion has made it.
		}
		state.text, state.dirty = text, text != nil || state.inEtcd
		m.set(s.key, o)
	}
	return true, nil
}

// StoredSince returns the path and the states of the answer to the one request that the API server has had since a snapshot.
// It reports false if anything else has happened, such as a webhook's looking something up, since the answer may depend on that.
func (r *Replayer) StoredSince(s Snapshot) (a replay.Answer, _ bool) {
	w := r.cache
	w.mirror.mu.Lock()
	defer w.mirror.mu.Unlock()
	for _, stored := range w.writes {
		if stored.key != s.key {
			return a, false
		}
		a.Path, a.States = stored.path, append(a.States, stored.text)
	}
	return a, w.events == s.events+1
}

// Suspend flushes everything, and leaves the rest of the scenario to the API server.
func (r *Replayer) Suspend(ctx context.Context) error {
	w := r.cache
	w.mirror.mu.Lock()
	defer w.mirror.mu.Unlock()
	w.suspended = true
	w.events++
	return w.flush(ctx, func(object.Key) bool { return true })
}

// Spoiled reports whether a request or a reply had resource versions that could not be translated. The run then counts for nothing.
func (r *Replayer) Spoiled() bool {
	r.cache.mirror.mu.Lock()
	defer r.cache.mirror.mu.Unlock()
	return r.cache.untranslatable
}

// NoteOutsideInput says that the answer which the API server is working on depends on more than a Snapshot holds.
func (s *Server) NoteOutsideInput() {
	s.mirror.mu.Lock()
	defer s.mirror.mu.Unlock()
	if s.mirror.writeBack != nil {
		s.mirror.writeBack.events++
	}
}
