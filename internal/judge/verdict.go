package judge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Violation is a broken invariant.
type Violation struct {
	Invariant string
	Cause     error
}

func (v *Violation) Error() string {
	return fmt.Sprintf("the invariant %q is broken: %v", v.Invariant, v.Cause)
}

func (j *Judge) failInvariant(name string, cause error) {
	if cause != nil {
		j.Fail(&Violation{name, cause})
	}
}

// Fail notes a reason for the scenario to fail, and ignores nil. It keeps the first reason
// for each invariant, and the first of all the others.
func (j *Judge) Fail(reason error) {
	if reason == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if !slices.ContainsFunc(j.failures, func(earlier error) bool { return invariantOf(earlier) == invariantOf(reason) }) {
		j.failures = append(j.failures, reason)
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
func (j *Judge) Failures() []error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.failures)
}

// ClearFailures lets a live world go on after a failure has been shown.
func (j *Judge) ClearFailures() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.failures = nil
}

// BreakDown notes that the harness itself failed, and returns the cause. What
// fails after the scenario has been cut short is only a result of that, and is not noted.
func (j *Judge) BreakDown(cause error) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.broken == nil && j.ctx.Err() == nil {
		j.broken = cause
	}
	return cause
}

// Broken returns why the harness could not do its job, or nil. The scenario then has no verdict.
func (j *Judge) Broken() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return cmp.Or(j.broken, j.options.Trace.Err())
}

// Err returns why the scenario cannot go on, or nil.
func (j *Judge) Err() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.broken == nil && len(j.failures) > 0 {
		return j.failures[0]
	}
	return cmp.Or(j.broken, j.ctx.Err())
}
