package world

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/kube/store"
)

// view is an API server's objects as the operator's cache has them: the same,
// except that the changes of a lagging kind arrive late.
type view struct {
	store   *store.Store
	changes func() []store.Version
	now     func() time.Time
	lags    map[schema.GroupKind]lag
	// underway holds the changes that have yet to arrive, in the order they were made.
	underway []lateChange
}

type lag struct {
	by time.Duration
	// onDelay runs for each change that is made late.
	onDelay func()
}

type lateChange struct {
	store.Version
	arrives time.Time
}

func newView(of *store.Store, now func() time.Time) *view {
	return &view{store: of.Snapshot(), changes: of.FollowVersions(), now: now, lags: map[schema.GroupKind]lag{}}
}

// LagCache makes each later change of a kind reach the operator's cache late. The function that it returns
// reports whether that has mattered: a change was late while the operator ran, and the operator watches the kind.
func (a *API) LagCache(kind schema.GroupKind, by time.Duration) (applied func() bool) {
	delayed := false
	a.view.lags[kind] = lag{by, func() { delayed = delayed || !a.world.OperatorStopped() }}
	return func() bool { return delayed && slices.Contains(a.world.Watched()[a.site], kind) }
}

// follow takes in the latest changes.
func (v *view) follow() {
	for _, change := range v.changes() {
		kind := change.Key.GroupKind()
		lag, lagging := v.lags[kind]
		if lagging {
			lag.onDelay()
		}
		late := lateChange{change, v.now().Add(lag.by)}
		// A watch keeps its order, even if the lag has been shortened.
		for _, earlier := range v.underway {
			if earlier.Key.GroupKind() == kind && earlier.arrives.After(late.arrives) {
				late.arrives = earlier.arrives
			}
		}
		v.underway = append(v.underway, late)
	}
	v.catchUp(v.now())
}

// catchUp lets the changes arrive that are due by a time.
func (v *view) catchUp(by time.Time) {
	waiting := v.underway[:0]
	for _, late := range v.underway {
		if late.arrives.After(by) {
			waiting = append(waiting, late)
		} else {
			v.store.Copy(late.Version)
		}
	}
	v.underway = waiting
}

func (v *view) catchUpFully() { v.catchUp(v.now().Add(clock.Limit)) }

func (w *World) nextArrival() (earliest time.Time, found bool) {
	for _, api := range w.apis {
		for _, late := range api.view.underway {
			if !found || late.arrives.Before(earliest) {
				earliest, found = late.arrives, true
			}
		}
	}
	return earliest, found
}
