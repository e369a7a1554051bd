package operatorsteps

import (
	"errors"
	"math"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/cloudref"
	"github.com/seatrial/seatrial/internal/script/objectref"
)

// Lifecycle returns the steps that stop, start, crash and watch the operator.
func Lifecycle() []script.Definition {
	return []script.Definition{{
		Wording: `the operator (stops|starts|restarts)`,
		Help:    "A start has new controllers and no memory. Cluster API's controllers keep running throughout.",
		Example: `the operator restarts`,
		Act: func(a *script.Args) script.Action {
			switch {
			case a.Chose("stops"):
				a.OnlyIf(isRunning)
				return func(s *script.Scene) error {
					crashed := s.DeclareDowntime()
					if crashed {
						return nil
					}
					return script.NotYet(s.World.Operator.Stop())
				}
			case a.Chose("starts"):
				a.OnlyIf(func(s *script.Scene) bool { return !isRunning(s) })
				return func(s *script.Scene) error {
					s.DeclareDowntime()
					return script.NotYet(s.World.Operator.Start())
				}
			}
			return func(s *script.Scene) error { s.World.Operator.Restart(); return nil }
		},
	}, {
		Wording: `the operator crashes (before|after) <call>[[,] (and restarts)]`,
		Help: "Once, in mid-reconcile: nothing more from it reaches the cloud or the API server, deferred writes included. " +
			"If time then passes before it runs again, the scenario must say that it is down: with `the operator is not running`, or by starting it.",
		Example: `the operator crashes after "create load balancer" and restarts`,
		Act: func(a *script.Args) script.Action {
			fault, restart := fakecloud.Fault{Effect: fakecloud.DropAfter, Crash: true, Lasting: true}, a.Chose("and restarts")
			if a.Chose("before") {
				fault.Effect = fakecloud.DropBefore
			}
			return cloudref.AimFault(a, fault, a.Once(), func(s *script.Scene) { s.Crash(restart) })
		},
	}, {
		Wording: `the operator crashes after (a|the <ordinal>) write to KIND[[,] (and restarts)]`,
		Help:    "The same, once the API server has taken the write and before the operator sees the reply. Writes of status count.",
		Example: `the operator crashes after the 2nd write to Secret and restarts`,
		Act: func(a *script.Args) script.Action {
			written, when, restart := objectref.ReadKind(a), a.Once(), a.Chose("and restarts")
			return func(s *script.Scene) error {
				kind, err := objectref.FindKind(s, written)
				if err != nil {
					return err
				}
				fired := s.TrackFiring(when)
				s.API.Faults.AfterWrite(kind.GroupKind(), when.Skip, func() {
					fired()
					s.Crash(restart)
				})
				return nil
			}
		},
	}, {
		Wording: `the operator is[ not] running`,
		Help:    "It is not from when it stops or crashes until it starts.",
		Example: `the operator is not running`,
		Assert: func(a *script.Args) script.Check {
			wanted := !a.Chose("not")
			return func(s *script.Scene) error {
				if running := s.World.Operator.Running(); running != wanted {
					says := map[bool]string{true: "it is running", false: "it is not running"}
					return script.Mismatch(says[wanted], says[running])
				}
				if !wanted {
					s.DeclareDowntime()
				}
				return nil
			}
		},
	}, {
		Wording: `reconciles that are due together run in order <number>`,
		Help: "From now on this number breaks such ties, in place of the seed. The cloud's IDs and jitter stay as they were. " +
			"For a manager from `seatrial build` it also decides [its races](build.md#races).",
		Example: `reconciles that are due together run in order 7`,
		Act: func(a *script.Args) script.Action {
			order := a.Number("number", math.MaxInt32)
			return func(s *script.Scene) error {
				s.World.Loop.Scheduler.Reseed(uint64(order))
				if racer, races := s.World.Operator.Driver.(driver.Racer); races {
					racer.Shuffle(uint64(order))
				}
				return nil
			}
		},
	}, {
		Wording: `the operator runs with the watch filter "VALUE"`,
		Help:    "Restarts it as --watch-filter would: it then reconciles only objects whose label cluster.x-k8s.io/watch-filter has that value.",
		Example: `the operator runs with the watch filter "blue"`,
		Act: func(a *script.Args) script.Action {
			if !a.Vocabulary.Subject.Operator.Traits().TakesWatchFilter {
				a.Refuse(errors.New("this step cannot work unless the profile hands ${WATCH_FILTER} to the operator, as in --watch-filter=${WATCH_FILTER}"))
			}
			value := a.Value("VALUE")
			return func(s *script.Scene) error {
				s.World.Operator.WatchFilter = value
				s.World.Operator.Restart()
				return nil
			}
		},
	}, {
		Wording: `the operator is quiet for <duration>`,
		Help:    "That time passes with no write by the operator, to the cloud or to the API server. An Event is a write.",
		Example: `the operator is quiet for 1 hour`,
		Relax:   script.KeepOnlyTime,
		Act: func(a *script.Args) script.Action {
			duration := a.PositiveDuration()
			a.OnlyIf(isRunning)
			return func(s *script.Scene) error {
				if !s.World.Operator.Running() {
					return script.AsMistake(errors.New("the operator is not running, so it cannot be anything but quiet"))
				}
				return s.Throughout(duration, quietFromNow(s))
			}
		},
	}}
}

func isRunning(s *script.Scene) bool { return s.World.Operator.Running() }

func quietFromNow(s *script.Scene) script.Check {
	read := s.World.Trace.Len()
	return func(s *script.Scene) error {
		for e := range s.World.Trace.Since(read) {
			read++
			if e.IsOperatorWrite() {
				return script.About(e.Object, script.Mismatch("no write by the operator", script.DescribeEntry(e)))
			}
		}
		return nil
	}
}
