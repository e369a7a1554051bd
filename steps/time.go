package steps

import (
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
			return func(s *scene) error { return s.Pass(duration, nil) }
		},
	}, {
		wording: `within <duration>[,] <assertion>`,
		help:    "Time passes until the assertion holds, and stops there.",
		example: `within 2 minutes StackitCluster "demo" is ready`,
		relax:   relaxWithin,
		act: func(a *args) action {
			limit := a.duration()
			holds := a.assertion()
			return func(s *scene) error { return s.within(limit, holds) }
		},
	}, {
		wording: `for <duration>[,] <assertion>`,
		help:    "The assertion holds now, and after every change during that time, in mid-reconcile too.",
		example: `for 1 hour the cloud has no load balancers`,
		relax:   relaxFor,
		act: func(a *args) action {
			duration := a.duration()
			holds := a.assertion()
			return func(s *scene) error { return s.throughout(duration, holds) }
		},
	}, {
		wording: `from now on[,] <assertion>`,
		help:    "The assertion holds now, and after every change until the scenario ends. No time passes.",
		example: `from now on the cloud has at most 1 server`,
		relax:   relaxAssertion,
		act: func(a *args) action {
			holds := a.assertion()
			return func(s *scene) error {
				if err := holds(s); err != nil {
					return err
				}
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
	if err := s.Pass(limit, func() bool { last = holds(s); return last == nil }); err != nil {
		return err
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
	began, blame := s.Now(), s.blame()
	defer s.Uphold(func() error {
		if err := holds(s); err != nil {
			return blame(fmt.Errorf("it stopped holding after %s\n%w", s.Now().Sub(began).Round(time.Millisecond), err))
		}
		return nil
	})()
	return s.Pass(duration, nil)
}
