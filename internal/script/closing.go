package script

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/seatrial/seatrial/harness/object"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/trace"
)

// End holds the checks that wait for the end of a scenario, such as the check that a fault fired.
type End struct {
	checks []func() error
	// Warnings are about steps that may have tested nothing. They are complete once Check has run.
	Warnings []string
	// Expected are the objects that steps named before they existed. Each has a check that it came to exist.
	Expected []object.Key
}

// AtEnd makes the running step fail after the last one, if the check does.
func (s *Scene) AtEnd(check func() error) {
	blame := s.Blame()
	s.End.checks = append(s.End.checks, func() error { return blame(check()) })
}

// Check runs the checks, and returns the first failure.
func (e *End) Check() error {
	for _, check := range e.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// WarnAtEnd gives the running step a warning after the last one, unless find then returns "".
// A warning says that the step may have tested nothing. It is a note, and a failure with --strict.
func (s *Scene) WarnAtEnd(find func() string) {
	line := s.Scenario.Steps[s.Current].Line
	s.End.checks = append(s.End.checks, func() error {
		if warning := find(); warning != "" {
			s.End.Warnings = append(s.End.Warnings, fmt.Sprintf("line %d: %s", line, warning))
		}
		return nil
	})
}

// OnFirstUse returns a function that runs something the first time only. A check runs many
// times, and uses this to call AtEnd or WarnAtEnd once.
func OnFirstUse(do func(*Scene)) func(*Scene) {
	done := false
	return func(s *Scene) {
		if !done {
			done = true
			do(s)
		}
	}
}

// FailUnlessApplied makes the running step fail at the end if its fault has not taken effect by then.
func (s *Scene) FailUnlessApplied(applied func() bool, whyNot string) {
	optional := s.Prefix.IfPossible
	s.AtEnd(func() error {
		if optional || applied() {
			return nil
		}
		return errors.New("this fault never fired: " + whyNot + ", so the scenario did not test it")
	})
}

// WarnUnlessReached gives the running step a warning if its limit has not been reached by the end.
func (s *Scene) WarnUnlessReached(limit *fakecloud.Setting, what string) {
	optional := s.Prefix.IfPossible
	s.WarnAtEnd(func() string {
		if optional || limit.Applied() {
			return ""
		}
		return what + " was never reached, so the scenario did not test it"
	})
}

// TrackFiring returns what to call when the running step's fault fires. If that never happens, the
// step fails at the end. If it happens less often than the step says, that gets a warning.
func (s *Scene) TrackFiring(when Schedule) func() {
	var fired atomic.Int64
	text, optional := s.Scenario.Steps[s.Current].Text, s.Prefix.IfPossible
	s.FailUnlessApplied(func() bool { return fired.Load() > 0 }, "the operator made no such call while it was in force")
	s.WarnAtEnd(func() string {
		if optional || fired.Load() >= int64(when.Times) {
			return ""
		}
		return fmt.Sprintf("this fault fired only %d of its %d times", fired.Load(), when.Times)
	})
	return func() {
		fired.Add(1)
		s.World.Judge.Record(&trace.Entry{Type: trace.Fault, Actor: trace.Scenario, Text: text})
	}
}
