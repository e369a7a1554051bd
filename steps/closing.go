package steps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

// atEnd makes the running step fail after the last one, if the check does.
func (s *scene) atEnd(check func() error) {
	blame := s.blame()
	s.closingChecks = append(s.closingChecks, func() error { return blame(check()) })
}

// runClosingChecks runs the checks that waited for the end.
func (s *scene) runClosingChecks() error {
	for _, check := range s.closingChecks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// warnAtEnd gives the running step a warning after the last one, unless find then returns "".
// A warning says that the step may have tested nothing. It is a note, and a failure with --strict.
func (s *scene) warnAtEnd(find func() string) {
	line := s.scenario.Steps[s.current].Line
	s.closingChecks = append(s.closingChecks, func() error {
		if warning := find(); warning != "" {
			s.warnings = append(s.warnings, fmt.Sprintf("line %d: %s", line, warning))
		}
		return nil
	})
}

// firstUse returns a function that runs something the first time only. A check runs many
// times, and uses it to leave its closing checks.
func firstUse(do func(*scene)) func(*scene) {
	done := false
	return func(s *scene) {
		if !done {
			done = true
			do(s)
		}
	}
}

// mustApply makes the running step fail at the end if its fault has not taken effect by then.
func (s *scene) mustApply(applied func() bool, whyNot string) {
	optional := s.optional
	s.atEnd(func() error {
		if optional || applied() {
			return nil
		}
		return errors.New("this fault never fired: " + whyNot + ", so the scenario did not test it")
	})
}

// shouldBeReached gives the running step a warning if its limit has not been reached by the end.
func (s *scene) shouldBeReached(limit *fakecloud.Setting, what string) {
	optional := s.optional
	s.warnAtEnd(func() string {
		if optional || limit.Applied() {
			return ""
		}
		return what + " was never reached, so the scenario did not test it"
	})
}

// mustFire returns what to call when the running step's fault fires. If that never happens, the
// step fails at the end. If it happens less often than the step says, that gets a warning.
func (s *scene) mustFire(when schedule) func() {
	var fired atomic.Int64
	text, optional := s.scenario.Steps[s.current].Text, s.optional
	s.mustApply(func() bool { return fired.Load() > 0 }, "the operator made no such call while it was in force")
	s.warnAtEnd(func() string {
		if optional || fired.Load() >= int64(when.times) {
			return ""
		}
		return fmt.Sprintf("this fault fired only %d of its %d times", fired.Load(), when.times)
	})
	return func() {
		fired.Add(1)
		s.Record(&trace.Entry{Type: trace.Fault, Actor: trace.Scenario, Text: text})
	}
}

// hasNodeFromNow returns a function that reports whether a Machine has a Node now, or has had one since.
func (s *scene) hasNodeFromNow(machine object.Key) func() bool {
	node := func() object.Key {
		infrastructure, _ := object.Infrastructure(s.Last(machine))
		return object.Key{Kind: "Node", Name: cmp.Or(object.Text(s.Last(machine), "status", "nodeRef", "name"), infrastructure.Name)}
	}
	hasOne, since := s.Get(node()) != nil, len(s.Trace().Entries())
	return func() bool {
		return hasOne || slices.ContainsFunc(s.Trace().Entries()[since:], func(e *trace.Entry) bool { return e.Object == node() })
	}
}
