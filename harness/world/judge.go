package world

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/seatrial/seatrial/harness/internal/invariant"
	"github.com/seatrial/seatrial/harness/trace"
)

// Violation is a broken invariant.
type Violation struct {
	Invariant string
	Cause     error
}

func (v *Violation) Error() string {
	return fmt.Sprintf("the invariant %q is broken: %v", v.Invariant, v.Cause)
}

// Invariants returns the name of every invariant.
func Invariants() []string { return invariant.Names() }

func (w *World) checkInvariants(waived []string) {
	w.invariants = slices.DeleteFunc(w.allInvariants(), func(i invariant.Invariant) bool {
		return slices.Contains(waived, i.Name)
	})
}

// Record adds an entry to the trace, at the present time, and judges it.
func (w *World) Record(e *trace.Entry) {
	if w.ctx.Err() != nil {
		return
	}
	e.At = w.Elapsed()
	if e.Type == trace.Log {
		_, e.Object = w.subject()
	}
	w.trace.Add(e)
	for _, i := range w.invariants {
		if i.Observe == nil {
			continue
		}
		if err := i.Observe(e); err != nil {
			w.fail(&Violation{i.Name, err})
		}
	}
	if e.Type == trace.Change || e.Type == trace.Resource || e.Type == trace.Call || e.IsOperatorWrite() {
		for _, check := range w.standing {
			w.fail((*check)())
		}
	}
}

// Uphold runs a check after every change, in mid-reconcile too, until it is
// released. The scenario fails when the check does.
func (w *World) Uphold(check func() error) (release func()) {
	w.standing = append(w.standing, &check)
	return func() {
		w.standing = slices.DeleteFunc(w.standing, func(other *func() error) bool { return other == &check })
	}
}

// Finish judges the final state, once the last step has passed.
func (w *World) Finish() error {
	for _, i := range w.invariants {
		if i.AtEnd == nil {
			continue
		}
		if err := i.AtEnd(); err != nil {
			w.fail(&Violation{i.Name, err})
		}
	}
	return w.Err()
}

// fail keeps the first reason for the scenario to fail.
func (w *World) fail(reason error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.failure == nil {
		w.failure = reason
	}
}

// breakDown notes that the harness itself failed, unless the scenario was cut short.
func (w *World) breakDown(cause error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.broken == nil && w.ctx.Err() == nil {
		w.broken = cause
	}
	return cause
}

// Broken returns why the harness could not do its job, or nil. The scenario then has no verdict.
func (w *World) Broken() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.broken
}

// Err returns why the scenario cannot go on, or nil.
func (w *World) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return cmp.Or(w.broken, w.failure, w.ctx.Err())
}
