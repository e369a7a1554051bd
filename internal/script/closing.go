package script

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/trace"
)

// AtEnd makes the running step fail after the last one, if the check does.
func (s *Scene) AtEnd(check func() error) {
	blame := s.Blame()
	s.closingChecks = append(s.closingChecks, func() error { return blame(check()) })
}

// RunClosingChecks runs the checks that waited for the end.
func (s *Scene) RunClosingChecks() error {
	for _, check := range s.closingChecks {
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
	s.closingChecks = append(s.closingChecks, func() error {
		if warning := find(); warning != "" {
			s.Warnings = append(s.Warnings, fmt.Sprintf("line %d: %s", line, warning))
		}
		return nil
	})
}

// FirstUse returns a function that runs something the first time only. A check runs many
// times, and uses it to leave its closing checks.
func FirstUse(do func(*Scene)) func(*Scene) {
	done := false
	return func(s *Scene) {
		if !done {
			done = true
			do(s)
		}
	}
}

// MustApply makes the running step fail at the end if its fault has not taken effect by then.
func (s *Scene) MustApply(applied func() bool, whyNot string) {
	optional := s.Optional
	s.AtEnd(func() error {
		if optional || applied() {
			return nil
		}
		return errors.New("this fault never fired: " + whyNot + ", so the scenario did not test it")
	})
}

// ShouldBeReached gives the running step a warning if its limit has not been reached by the end.
func (s *Scene) ShouldBeReached(limit *fakecloud.Setting, what string) {
	optional := s.Optional
	s.WarnAtEnd(func() string {
		if optional || limit.Applied() {
			return ""
		}
		return what + " was never reached, so the scenario did not test it"
	})
}

// MustFire returns what to call when the running step's fault fires. If that never happens, the
// step fails at the end. If it happens less often than the step says, that gets a warning.
func (s *Scene) MustFire(when Schedule) func() {
	var fired atomic.Int64
	text, optional := s.Scenario.Steps[s.Current].Text, s.Optional
	s.MustApply(func() bool { return fired.Load() > 0 }, "the operator made no such call while it was in force")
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
