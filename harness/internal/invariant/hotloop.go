package invariant

import (
	"fmt"
	"time"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/trace"
)

const (
	// EndlessReconciles is how many reconciles of one object, within one
	// virtual second of one step, count as a loop without end.
	EndlessReconciles = 200
	// A burst is no loop: the calls must go on for this many minutes.
	busyMinutes = 5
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
			if reconciles[e.Object]++; reconciles[e.Object] >= EndlessReconciles {
				return fmt.Errorf("%s was reconciled %d times at one instant", e.Object, EndlessReconciles)
			}
		case trace.Call:
			recent := append(calls[e.Object], e.At)
			for e.At-recent[0] >= busyMinutes*time.Minute {
				recent = recent[1:]
			}
			calls[e.Object] = recent
			if keptUp(recent) {
				return fmt.Errorf("%s made %d cloud calls in %d minutes", e.Object, len(recent), busyMinutes)
			}
		}
		return nil
	}}
}

// keptUp reports whether the calls of the last busyMinutes average more than
// one a second, and fill every one of those minutes.
func keptUp(calls []time.Duration) bool {
	if len(calls) <= busyMinutes*60 {
		return false
	}
	minutes := map[time.Duration]bool{}
	for _, at := range calls {
		minutes[(calls[len(calls)-1]-at)/time.Minute] = true
	}
	return len(minutes) == busyMinutes
}
