package script

import (
	"errors"
	"time"
)

// downtime is the time from a crash until the operator is started again.
//
// A dead operator satisfies every claim that nothing happens. So a scenario that lets time pass
// then must show that it knows: it says that the operator is not running, or stops or starts it.
type downtime struct {
	since time.Time
	// declared is set once the scenario has shown that it knows.
	declared bool
	// over is set once the operator runs again, and timePassed once a step has let time pass before that.
	over, timePassed bool
}

// Crash kills the operator in mid-reconcile.
func (s *Scene) Crash(restart bool) {
	if !restart {
		s.downtime = &downtime{since: s.World.Clock.Now()}
	}
	s.World.Operator.Crash(restart)
}

// DeclareDowntime notes that the scenario knows that the operator is down. It reports whether a crash is the cause.
func (s *Scene) DeclareDowntime() (crashed bool) {
	if s.downtime == nil || s.downtime.over {
		return false
	}
	s.downtime.declared = true
	return true
}

// checkDowntime runs after each step. It fails the first that let time pass after a crash, unless a later one declares it.
func (s *Scene) checkDowntime() {
	d := s.downtime
	if d == nil || d.over {
		return
	}
	if !d.timePassed && s.World.Clock.Now().After(d.since) {
		d.timePassed = true
		s.AtEnd(func() error {
			if d.declared {
				return nil
			}
			return errors.New("time passed while the operator lay crashed, and a dead operator proves nothing: " +
				`add "and restarts" to the crash or, if it is meant to be down, the step "the operator is not running"`)
		})
	}
	d.over = s.World.Operator.Running()
}
