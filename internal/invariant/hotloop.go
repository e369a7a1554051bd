package invariant

import (
	"fmt"
	"time"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

const (
	// EndlessReconciles is how many reconciles of one object, within one
	// virtual second of one step, count as a loop without end.
	EndlessReconciles = 200
	// A burst is no loop: the calls must go on for this many minutes.
	busyMinutes = 5
	// BusySpan is that time.
	BusySpan = busyMinutes * time.Minute
)

// hotLoop: no object is reconciled without end, or hammers the cloud.
func hotLoop() Invariant {
	var second time.Duration
	reconciles := map[object.Key]int{}
	calls := map[object.Key][]time.Duration{}
	return Invariant{Name: "hot-loop", Observe: func(e *trace.Entry) error {
		if now := e.At.Truncate(time.Second); e.Type == trace.Step || now != second {
			second = now
			clear(reconciles)
		}
		switch e.Type {
		case trace.Reconcile:
			reconciles[e.Object]++
			if reconciles[e.Object] >= EndlessReconciles {
				return fmt.Errorf("%s was reconciled %d times at one instant", e.Object, EndlessReconciles)
			}
		case trace.Call:
			recent := calls[e.Object]
			recent = append(recent, e.At)
			for e.At-recent[0] >= BusySpan {
				recent = recent[1:]
			}
			calls[e.Object] = recent
			if isSustained(recent) {
				return fmt.Errorf("%s made %d cloud calls in %d minutes", e.Object, len(recent), busyMinutes)
			}
		}
		return nil
	}}
}

// isSustained reports whether the calls of the last busyMinutes average more than
// one a second, and fill every one of those minutes.
func isSustained(calls []time.Duration) bool {
	if len(calls) <= busyMinutes*60 {
		return false
	}
	minutes := map[time.Duration]bool{}
	for _, at := range calls {
		minutes[(calls[len(calls)-1]-at)/time.Minute] = true
	}
	return len(minutes) == busyMinutes
}

// hotLoopInferred counts requests where it cannot count reconciles, and counts them in wall time.
func hotLoopInferred(s ExternalState) Invariant {
	type request struct {
		object object.Key
		what   string
	}
	type streak struct {
		times int
		last  time.Duration
	}
	rate, streaks := hotLoop(), map[request]streak{}
	return Invariant{Name: rate.Name, Observe: func(e *trace.Entry) error {
		if e.Type == trace.Step {
			clear(streaks)
		}
		if e.Actor != trace.Operator || e.Type != trace.Call && e.Type != trace.Write {
			return nil
		}
		timed := *e
		timed.At = s.Wall()
		r := request{e.Object, e.Text}
		if e.Type == trace.Call {
			r.what = e.Call.Method + " " + e.Call.Path
		}
		if timed.At-streaks[r].last >= time.Second {
			delete(streaks, r)
		}
		streaks[r] = streak{streaks[r].times + 1, timed.At}
		switch {
		case e.Type == trace.Call && unattributed(e.Call.Caller):
			// These may be the calls of many objects together.
			if streaks[r].times >= EndlessReconciles || rate.Observe(&timed) != nil {
				s.Doubt(rate.Name, "the operator kept calling the cloud for objects that are not known")
			}
			return nil
		case streaks[r].times >= EndlessReconciles:
			return fmt.Errorf("the operator made one request %d times for %s, with never a second between: %s", EndlessReconciles, e.Object, r.what)
		}
		return rate.Observe(&timed)
	}}
}
