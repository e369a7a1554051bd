package world

import (
	"errors"
	"sync/atomic"

	"github.com/seatrial/seatrial/internal/trace"
)

type operatorState struct {
	stopped     bool
	watchFilter string
	// cutOff is set from a crash until the reconcile it fell in has returned.
	cutOff atomic.Bool
	// hold is how late the reply to the call under way is to be.
	hold atomic.Int64
	// waiting counts the reconciles that wait for a held reply.
	waiting           atomic.Int64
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
	w.runStandingChecks()
	w.resumeOperator()
}

// SetWatchFilter sets Environment.WatchFilter for the operator's next start.
func (w *World) SetWatchFilter(value string) { w.operator.watchFilter = value }

// CrashOperator kills the operator in mid-reconcile. The reconcile runs on to
// its end, but nothing it does reaches the cloud, the API server or the trace.
func (w *World) CrashOperator(restart bool) {
	w.operator.restartAfterCrash.Store(restart)
	w.cutOff(true)
	w.noteOperator("the operator crashed")
}

func (w *World) finishCrash() {
	if !w.operator.cutOff.Load() {
		return
	}
	w.dismissOperator()
	if w.operator.restartAfterCrash.Load() {
		w.resumeOperator()
	}
}

// silenced reports whether an actor is a crashed operator.
func (w *World) silenced(actor trace.Actor) bool {
	return actor == trace.Operator && w.operator.cutOff.Load()
}

func (w *World) dismissOperator() {
	// A reconcile that waits for a held reply now runs to its end, and must reach nothing.
	w.cutOff(true)
	for _, c := range w.crews {
		if c.actor == trace.Operator {
			c.stop()
		}
	}
	w.cutOff(false)
	w.operator.stopped = true
}

func (w *World) cutOff(off bool) {
	if off {
		w.guest.kill()
	}
	w.cloud.SetReachable(!off)
	w.operator.cutOff.Store(off)
}

func (w *World) resumeOperator() {
	w.operator.stopped = false
	// A new cache begins with a fresh list.
	for _, api := range w.apis {
		api.view.catchUpFully()
	}
	w.noteOperator("the operator started")
}

func (w *World) noteOperator(text string) {
	w.Record(&trace.Entry{Type: trace.Lifecycle, Actor: trace.Operator, Text: text})
}

// OperatorStopped reports whether the operator has stopped or crashed, and not started since.
func (w *World) OperatorStopped() bool { return w.operator.stopped || w.operator.cutOff.Load() }
