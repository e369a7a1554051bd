package world

import (
	"errors"
	"sync/atomic"

	"github.com/seatrial/seatrial/harness/trace"
)

type operatorState struct {
	stopped     bool
	watchFilter string
	// crashed is set from a crash until the reconcile it fell in has returned.
	crashed           atomic.Bool
	restartAfterCrash atomic.Bool
}

// StopOperator ends the operator's controllers. Cluster API's keep running.
func (w *World) StopOperator() error {
	if w.operator.stopped {
		return errors.New("the operator is not running")
	}
	w.dismissOperator()
	w.noteOperator("the operator stopped")
	return nil
}

// StartOperator starts new controllers, which remember nothing.
func (w *World) StartOperator() error {
	if !w.operator.stopped {
		return errors.New("the operator is already running")
	}
	w.resumeOperator()
	return nil
}

// RestartOperator starts new controllers, whether or not any were running.
func (w *World) RestartOperator() {
	w.dismissOperator()
	w.resumeOperator()
}

// SetWatchFilter sets Environment.WatchFilter for the operator's next start.
func (w *World) SetWatchFilter(value string) { w.operator.watchFilter = value }

// CrashOperator kills the operator in mid-reconcile. The reconcile runs on to
// its end, but nothing it does reaches the cloud, the API server or the trace.
func (w *World) CrashOperator(restart bool) {
	w.noteOperator("the operator crashed")
	w.cloud.SetReachable(false)
	w.operator.restartAfterCrash.Store(restart)
	w.operator.crashed.Store(true)
}

func (w *World) finishCrash() {
	if !w.operator.crashed.Load() {
		return
	}
	w.dismissOperator()
	w.operator.crashed.Store(false)
	w.cloud.SetReachable(true)
	if w.operator.restartAfterCrash.Load() {
		w.resumeOperator()
	}
}

// silenced reports whether an actor is a crashed operator.
func (w *World) silenced(actor trace.Actor) bool {
	return actor == trace.Operator && w.operator.crashed.Load()
}

func (w *World) dismissOperator() {
	w.operator.stopped = true
	for _, c := range w.crews {
		if c.actor == trace.Operator {
			c.stop()
		}
	}
}

func (w *World) resumeOperator() {
	w.operator.stopped = false
	w.noteOperator("the operator started")
}

func (w *World) noteOperator(text string) {
	w.Record(&trace.Entry{Type: trace.Lifecycle, Actor: trace.Operator, Text: text})
}

// OperatorStopped reports whether the operator has stopped or crashed, and not started since.
func (w *World) OperatorStopped() bool { return w.operator.stopped }
