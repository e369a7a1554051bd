package steps

import (
	"errors"
	"fmt"
	"time"

	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/trace"
)

// longestWaitToAct is how long "if possible" waits.
const longestWaitToAct = time.Hour

func patienceSteps() []step {
	return []step{{
		wording: `I wait at most <duration> until <assertion>`,
		help:    "Like `within`, but the scenario goes on whether or not the assertion comes to hold. It tests nothing.",
		example: `I wait at most 5 minutes until StackitCluster "demo" is being deleted`,
		relax:   func(a *args, source feature.Step) []explore.Line { return optional(relaxWithin(a, source)) },
		act: func(a *args) action {
			limit := a.duration()
			holds := a.assertion()
			return func(s *scene) error { return s.waitAtMost(limit, holds) }
		},
	}, {
		wording: `if possible[,] <action>`,
		help: "Time passes, an hour at most, until the object, resource or value that the step needs is there. If it never is, " +
			"the step is left out, with a warning. A fault that it sets need not fire.",
		example: `if possible, someone deletes the load balancer in the cloud`,
		act: func(a *args) action {
			text, _ := a.Raw("action")
			inner := a.find(text)
			if inner == nil {
				return nil
			}
			if inner.act == nil {
				a.refuse(fmt.Errorf("%q is an assertion: put \"I wait at most 5 minutes until\" before it instead", text))
				return nil
			}
			run := inner.act(a)
			return func(s *scene) error { return s.ifPossible(run) }
		},
	}}
}

// waitAtMost goes on whether or not the assertion comes to hold, but not past a mistake in it.
func (s *scene) waitAtMost(limit time.Duration, holds check) error {
	var last error
	if err := s.Pass(limit, func() bool { last = holds(s); return last == nil || isMistake(last) }); err != nil {
		return err
	}
	if isMistake(last) {
		return last
	}
	if last != nil {
		s.warnAtEnd(func() string {
			if doubt := whyNotHonest(last); doubt != "" {
				return fmt.Sprintf("the wait ran out, because %v; %s", last, doubt)
			}
			return ""
		})
	}
	return nil
}

// lacking is the error of a step that has done nothing, because what it needs is not there.
type lacking struct{ error }

func (l lacking) Unwrap() error { return l.error }

func notYet(err error) error {
	if err == nil {
		return nil
	}
	return lacking{err}
}

func (s *scene) ifPossible(run action) error {
	s.optional = true
	defer func() { s.optional = false }()
	var outcome error
	lacks := func() bool { return errors.As(outcome, &lacking{}) && !isMistake(outcome) }
	if err := s.Pass(longestWaitToAct, func() bool { outcome = run(s); return !lacks() }); err != nil {
		return err
	}
	if lacks() {
		s.Record(&trace.Entry{Type: trace.Log, Actor: trace.Scenario, Text: "the step is left out: " + outcome.Error()})
		s.warnAtEnd(func() string { return "the step was left out: " + outcome.Error() })
		return nil
	}
	return outcome
}
