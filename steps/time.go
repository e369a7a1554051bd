package steps

import (
	"errors"
	"fmt"
	"time"
)

func timeSteps() []step {
	return []step{{
		wording: `<duration> pass[es]`,
		help:    "The clock moves, and all work on the way is done.",
		example: `10 minutes pass`,
		relax:   onlyItsTime,
		act: func(a *args) action {
			duration := a.duration()
			return func(s *scene) error {
				s.noteWait(duration)
				return s.Pass(duration, nil)
			}
		},
	}, {
		wording: `within <duration>[,] <assertion>`,
		help:    "Time passes until the assertion holds, and stops there.",
		example: `within 2 minutes StackitCluster "demo" is ready`,
		relax:   relaxWithin,
		act: func(a *args) action {
			limit := a.duration()
			holds := a.assertion()
			if a.onlyGrows {
				a.refuse(errors.New(`calls only add up, so this holds at once or never, and no time would pass: write "for" in place of "within"`))
			}
			return func(s *scene) error { return s.within(limit, holds) }
		},
	}, {
		wording: `for <duration>[,] <assertion>`,
		help:    "The assertion holds now, and after every change during that time, in mid-reconcile too. A stop or a crash of the operator is a change.",
		example: `for 1 hour the cloud has no load balancers`,
		relax:   relaxFor,
		act: func(a *args) action {
			duration := a.span()
			holds := a.assertion()
			return func(s *scene) error { return s.throughout(duration, holds) }
		},
	}, {
		wording: `from now on[,] <assertion>`,
		help:    "The assertion holds now, and after every change until the scenario ends. No time passes.",
		example: `from now on the cloud has at most 1 server`,
		relax:   relaxStanding,
		act: func(a *args) action {
			holds := a.assertion()
			return func(s *scene) error {
				if err := holds(s); err != nil {
					return err
				}
				s.shortWaits.standing = true
				step := s.current
				s.warnAtEnd(func() string {
					if step < len(s.scenario.Steps)-1 {
						return ""
					}
					return `no step follows, so this was checked for one instant only: write "for" and a duration`
				})
				blame, broken := s.blame(), false
				s.Uphold(func() error {
					// A session goes on after a failure, and need hear of this one only once.
					if broken {
						return nil
					}
					err := holds(s)
					broken = err != nil
					return blame(err)
				})
				return nil
			}
		},
	}}
}

func (s *scene) within(limit time.Duration, holds check) error {
	var last error
	if err := s.Pass(limit, func() bool { last = holds(s); return last == nil || isMistake(last) }); err != nil {
		return err
	}
	if isMistake(last) {
		return last
	}
	if last != nil {
		return fmt.Errorf("it still does not hold after %s\n%w", limit, last)
	}
	return nil
}

func (s *scene) throughout(duration time.Duration, holds check) error {
	if err := holds(s); err != nil {
		return err
	}
	s.shortWaits.cutShort = s.shortWaits.cutShort || s.Shortens(duration)
	began, blame := s.Now(), s.blame()
	defer s.Uphold(func() error {
		if err := holds(s); err != nil {
			return blame(fmt.Errorf("it stopped holding after %s\n%w", s.Now().Sub(began).Round(time.Millisecond), err))
		}
		return nil
	})()
	return s.Pass(duration, nil)
}

// shortWaits finds the claims that were watched for less time than they say, because of a profile's maxWait.
type shortWaits struct {
	// standing is set once there is a "from now on", which every later wait is for.
	standing bool
	// afterStep is one more than the index of the latest step that was a shortened wait.
	afterStep int
	cutShort  bool
}

// noteWait is told of time that is about to pass with no claim of its own.
func (s *scene) noteWait(duration time.Duration) {
	if s.Shortens(duration) {
		s.shortWaits.afterStep = s.current + 1
		s.shortWaits.cutShort = s.shortWaits.cutShort || s.shortWaits.standing
	}
}

// noteInstantClaim is told of an assertion with no prefix. Straight after a wait, it is a claim about that wait.
func (s *scene) noteInstantClaim() {
	if s.current > 0 && s.shortWaits.afterStep == s.current {
		s.shortWaits.cutShort = true
	}
}
