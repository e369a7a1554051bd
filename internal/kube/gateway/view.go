package gateway

import (
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/kube/store"
	"github.com/seatrial/seatrial/internal/stored"
)

// View is an API server's objects as the operator's caches have them: the same,
// except that the changes of a lagging kind arrive late.
type View struct {
	// Store holds the objects as they have arrived.
	Store *store.Store

	changes func() []store.Version
	now     func() time.Time
	lags    map[schema.GroupKind]lag
	// pending holds the changes that have yet to arrive, in the order they were made.
	pending []lateChange

	mu      sync.Mutex
	watched []schema.GroupKind
}

type lag struct {
	by      time.Duration
	onDelay func()
}

type lateChange struct {
	store.Version
	arrives time.Time
}

// newView returns a view of a store in which no kind lags.
func newView(of *store.Store, now func() time.Time) *View {
	return &View{Store: of.Snapshot(), changes: of.FollowVersions(), now: now, lags: map[schema.GroupKind]lag{}}
}

// Lag makes each later change of a kind arrive late, and calls onDelay for it.
func (v *View) Lag(kind schema.GroupKind, by time.Duration, onDelay func()) {
	v.lags[kind] = lag{by, onDelay}
}

// follow takes in the latest changes.
func (v *View) follow() {
	for _, change := range v.changes() {
		kind := change.Key.GroupKind()
		lag, lagging := v.lags[kind]
		if lagging {
			lag.onDelay()
		}
		late := lateChange{change, v.now().Add(lag.by)}
		// A watch keeps its order, even if the lag has been shortened.
		for _, earlier := range v.pending {
			if earlier.Key.GroupKind() == kind && earlier.arrives.After(late.arrives) {
				late.arrives = earlier.arrives
			}
		}
		v.pending = append(v.pending, late)
	}
	v.arriveBy(v.now())
}

// arriveBy lets the changes arrive that are due by a time.
func (v *View) arriveBy(limit time.Time) {
	waiting := v.pending[:0]
	for _, late := range v.pending {
		if late.arrives.After(limit) {
			waiting = append(waiting, late)
		} else {
			v.Store.Copy(late.Version)
		}
	}
	v.pending = waiting
}

// Refresh lets every change arrive now, as it would for a cache that begins with a new list.
func (v *View) Refresh() { v.arriveBy(v.now().Add(clock.Limit)) }

// LiftLags ends every lag, and lets what is late arrive.
func (v *View) LiftLags() {
	clear(v.lags)
	v.Refresh()
}

// IsPending reports whether a change that fits a test has yet to arrive.
func (v *View) IsPending(test func(stored.Change) bool) bool {
	return slices.ContainsFunc(v.pending, func(late lateChange) bool { return test(late.Change) })
}

// NoteWatch notes that the operator watches a kind. It is safe for concurrent use.
func (v *View) NoteWatch(kind schema.GroupKind) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !slices.Contains(v.watched, kind) {
		v.watched = append(v.watched, kind)
	}
}

// Watched returns the kinds that the operator has watched.
func (v *View) Watched() []schema.GroupKind {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Clone(v.watched)
}
