package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/trace"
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
	if canChangeAClaim(e) {
		w.runStandingChecks()
	}
}

func canChangeAClaim(e *trace.Entry) bool {
	switch e.Type {
	case trace.Change, trace.Resource, trace.Call, trace.Event, trace.Lifecycle:
		return true
	}
	return e.IsOperatorWrite()
}

func (w *World) runStandingChecks() {
	for _, check := range w.standing {
		w.fail((*check)())
	}
}

// Uphold runs a check after every change, in mid-reconcile too, and whenever the world
// has settled, until it is released. The scenario fails when the check does.
func (w *World) Uphold(check func() error) (release func()) {
	w.standing = append(w.standing, &check)
	return func() {
		w.standing = slices.DeleteFunc(w.standing, func(other *func() error) bool { return other == &check })
	}
}

// Finish judges the final state, however the scenario came to its end. It returns the first failure of all.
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

// fail notes a reason for the scenario to fail. It keeps the first for each invariant, and the first of all others.
func (w *World) fail(reason error) {
	if reason == nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.ContainsFunc(w.failures, func(earlier error) bool { return invariantOf(earlier) == invariantOf(reason) }) {
		w.failures = append(w.failures, reason)
	}
}

func invariantOf(failure error) string {
	if violation, ok := errors.AsType[*Violation](failure); ok {
		return violation.Invariant
	}
	return ""
}

// Failures returns the reasons for the scenario to fail, in the order in which they came up.
// A failure that a scenario expects must not hide one that it does not.
func (w *World) Failures() []error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.failures)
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
	if w.broken == nil && len(w.failures) > 0 {
		return w.failures[0]
	}
	return cmp.Or(w.broken, w.ctx.Err())
}
