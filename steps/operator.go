package steps

import (
	"errors"
	"math"

	"github.com/seatrial/seatrial/fakecloud"
)

func operatorSteps() []step {
	return []step{{
		wording: `the operator (stops|starts|restarts)`,
		help:    "A start has new controllers and no memory. Cluster API's controllers keep running throughout.",
		example: `the operator restarts`,
		act: func(a *args) action {
			switch {
			case a.Chose("stops"):
				return func(s *scene) error {
					if s.declareDowntime() {
						return nil
					}
					return notYet(s.StopOperator())
				}
			case a.Chose("starts"):
				return func(s *scene) error {
					s.declareDowntime()
					return notYet(s.StartOperator())
				}
			}
			return func(s *scene) error { s.RestartOperator(); return nil }
		},
	}, {
		wording: `the operator crashes (before|after) <call>[[,] (and restarts)]`,
		help: "Once, in mid-reconcile: nothing more from it reaches the cloud or the API server, deferred writes included. " +
			"If time then passes before it runs again, the scenario must say that it is down: with `the operator is not running`, or by starting it.",
		example: `the operator crashes after "create load balancer" and restarts`,
		act: func(a *args) action {
			fault, restart := fakecloud.Fault{Effect: fakecloud.DropAfter, Lasting: true}, a.Chose("and restarts")
			if a.Chose("before") {
				fault.Effect = fakecloud.DropBefore
			}
			return a.fault(fault, a.once(), func(s *scene) { s.crash(restart) })
		},
	}, {
		wording: `the operator crashes after (a|the <ordinal>) write to KIND[[,] (and restarts)]`,
		help:    "The same, once the API server has taken the write and before the operator sees the reply. Writes of status count.",
		example: `the operator crashes after the 2nd write to StackitCluster and restarts`,
		act: func(a *args) action {
			written, when, restart := a.kind(), a.once(), a.Chose("and restarts")
			return func(s *scene) error {
				kind, err := s.kind(written)
				fired := s.mustFire(when)
				s.AfterWrite(kind.GroupKind(), when.skip, func() { fired(); s.crash(restart) })
				return err
			}
		},
	}, {
		wording: `the operator is[ not] running`,
		help:    "It is not from when it stops or crashes until it starts.",
		example: `the operator is not running`,
		assert: func(a *args) check {
			wanted := !a.Chose("not")
			return func(s *scene) error {
				if running := !s.OperatorStopped(); running != wanted {
					says := map[bool]string{true: "it is running", false: "it is not running"}
					return mismatch{says[wanted], says[running]}
				}
				if !wanted {
					s.declareDowntime()
				}
				return nil
			}
		},
	}, {
		wording: `reconciles that are due together run in order <number>`,
		help:    "From now on this number breaks such ties, in place of the seed. The cloud's IDs and jitter stay as they were.",
		example: `reconciles that are due together run in order 7`,
		act: func(a *args) action {
			order := a.number("number", math.MaxInt32)
			return func(s *scene) error { s.Reorder(uint64(order)); return nil }
		},
	}, {
		wording: `the operator runs with the watch filter "VALUE"`,
		help:    "Restarts it as --watch-filter would: it then reconciles only objects whose label cluster.x-k8s.io/watch-filter has that value.",
		example: `the operator runs with the watch filter "blue"`,
		act: func(a *args) action {
			a.onlyInProcess("give the operator its own flag for a watch filter, in the profile")
			value := a.Value("VALUE")
			return func(s *scene) error {
				s.SetWatchFilter(value)
				s.RestartOperator()
				return nil
			}
		},
	}, {
		wording: `the operator is quiet for <duration>`,
		help:    "That time passes with no write by the operator, to the cloud or to the API server. An Event is a write.",
		example: `the operator is quiet for 1 hour`,
		relax:   onlyItsTime,
		act: func(a *args) action {
			duration := a.span()
			return func(s *scene) error {
				if s.OperatorStopped() {
					return mistaken(errors.New("the operator is not running, so it cannot be anything but quiet"))
				}
				return s.throughout(duration, quietFromNow(s))
			}
		},
	}}
}

func quietFromNow(s *scene) check {
	read := len(s.Trace().Entries())
	return func(s *scene) error {
		for _, e := range s.Trace().Entries()[read:] {
			if read++; e.IsOperatorWrite() {
				return about{e.Object, mismatch{"no write by the operator", moment(e)}}
			}
		}
		return nil
	}
}
