package timesteps

import (
	"errors"
	"fmt"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/trace"
)

// longestWaitToAct is how long "if possible" waits.
const longestWaitToAct = time.Hour

// Optional returns the prefixes after which a step need not succeed.
func Optional() []script.Definition {
	return []script.Definition{{
		Wording: `I wait at most <duration> until <assertion>`,
		Help:    "Like `within`, but the scenario goes on whether or not the assertion comes to hold. It tests nothing.",
		Example: `I wait at most 5 minutes until Cluster "demo" is being deleted`,
		Relax:   func(a *script.Args, step feature.Step) []relaxed.Line { return script.Optional(relaxWithin(a, step)) },
		Act: func(a *script.Args) script.Action {
			limit := a.Duration()
			holds := a.Assertion()
			return func(s *script.Scene) error { return waitAtMost(s, limit, holds) }
		},
	}, {
		Wording: `if possible[,] <action>`,
		Help: "Time passes, an hour at most, until the object, resource or value that the step needs is there. If it never is, " +
			"the step is left out, with a warning. A fault that it sets need not fire.",
		Example: `if possible, someone deletes the load balancer in the cloud`,
		Act: func(a *script.Args) script.Action {
			text, _ := a.Raw("action")
			inner := a.Find(text)
			if inner == nil {
				return nil
			}
			if inner.Act == nil {
				a.Refuse(fmt.Errorf("%q is an assertion: put \"I wait at most 5 minutes until\" before it instead", text))
				return nil
			}
			run := inner.Act(a)
			return func(s *script.Scene) error { return ifPossible(s, run) }
		},
	}}
}

// waitAtMost goes on whether or not the assertion comes to hold, but not past a mistake in it.
func waitAtMost(s *script.Scene, limit time.Duration, holds script.Check) error {
	unmet, err := s.Await(limit, holds)
	if unmet == nil {
		return err
	}
	s.WarnAtEnd(func() string {
		if why := script.WhyNotPlainFailure(unmet); why != "" {
			return fmt.Sprintf("the wait ran out, because %v; %s", unmet, why)
		}
		return ""
	})
	return nil
}

func ifPossible(s *script.Scene, run script.Action) error {
	s.Prefix.IfPossible = true
	defer func() { s.Prefix.IfPossible = false }()
	var outcome error
	mustWait := func() bool { return errors.As(outcome, &script.NotYetError{}) && !script.IsMistake(outcome) }
	attempt := func() (done bool) {
		outcome = run(s)
		return !mustWait()
	}
	if err := s.World.Pass(longestWaitToAct, attempt); err != nil {
		return err
	}
	if mustWait() {
		s.World.Judge.Record(&trace.Entry{Type: trace.Log, Actor: trace.Scenario, Text: "the step is left out: " + outcome.Error()})
		s.WarnAtEnd(func() string { return "the step was left out: " + outcome.Error() })
		return nil
	}
	return outcome
}
