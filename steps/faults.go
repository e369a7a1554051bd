package steps

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

func faultSteps() []step {
	return []step{{
		wording: `the cloud takes (forever|<duration>) to (create|delete)[ a] <resources>`,
		help: "For operations begun later. `forever` means until the cloud recovers. Otherwise a STACKIT load balancer gets its address after " +
			"20 seconds (a Linode one at once), a server runs after 60 seconds, and deleting either takes 15 seconds on STACKIT.",
		example: `the cloud takes 45 seconds to create load balancers`,
		act:     delayOperation,
	}, {
		wording: `the cloud fails <call> with STATUS[ saying "TEXT"]<how often>`,
		help:    "The call has no effect, and gets the vendor's own error body. ${ATTEMPT} in the text counts the tries.",
		example: `the cloud fails "create load balancer" with 503 for 1 minute`,
		act:     failCalls,
	}, {
		wording: `the cloud loses the reply to <call>`,
		help:    "Once: the call takes effect, and the connection drops.",
		example: `the cloud loses the reply to "create server"`,
		act: func(a *args) action {
			return a.fault(fakecloud.Fault{Effect: fakecloud.DropAfter}, a.once(), nil)
		},
	}, {
		wording: `the cloud holds <call> for <duration>`,
		help: "Once: the call takes effect, and the reply is that late. The rest of the world goes on meanwhile, " +
			"and the caller's deadline is judged in virtual time.",
		example: `the cloud holds "create server" for 5 minutes`,
		act: func(a *args) action {
			late := a.span()
			return a.fault(fakecloud.Fault{Effect: fakecloud.Notice}, a.once(), func(s *scene) { s.HoldReply(late) })
		},
	}, {
		wording: `the cloud hides new <resources>[ for <object>] for <duration>`,
		help:    "Reads miss each new one for that long.",
		example: `the cloud hides new servers for 2 minutes`,
		act:     hideResources,
	}, {
		wording: `the cloud hides the result of <call> for <duration>`,
		help:    "Once: reads miss the resource that this call creates for that long.",
		example: `the cloud hides the result of the 2nd "create server" for 30 seconds`,
		act: func(a *args) action {
			if a.calls().Verb != fakecloud.Create {
				a.refuse(errors.New(`only a "create" call has a result to hide`))
			}
			return a.fault(fakecloud.Fault{Effect: fakecloud.Notice, Hide: a.span()}, a.once(), nil)
		},
	}, {
		wording: `the cloud is holding a reply`,
		help:    "A reconcile is waiting for a held reply, so the next step falls in the middle of it.",
		example: `the cloud is holding a reply`,
		assert: func(*args) check {
			return func(s *scene) error {
				if !s.HoldsReply() {
					return mismatch{"a reconcile waits for a held reply", "none does"}
				}
				return nil
			}
		},
	}, {
		wording: `the cloud allows <number> call[s] per (<duration>|<unit>)`,
		help:    "The rest get 429 (from GitHub, 403), with the vendor's headers. Token calls do not count.",
		example: `the cloud allows 10 calls per 1 minute`,
		act: func(a *args) action {
			calls, window := a.number("number", math.MaxInt32), a.period()
			return func(s *scene) error {
				s.shouldBeReached(s.Cloud().SetRateLimit(calls, window), "this rate limit")
				return nil
			}
		},
	}, {
		wording: `the cloud has a quota of <amount> <resources>`,
		help:    "A create beyond it gets the vendor's own error.",
		example: `the cloud has a quota of 2 servers`,
		act: func(a *args) action {
			kind := a.resourceKind()
			most, err := strconv.Atoi(a.Value("amount"))
			a.refuse(err)
			return func(s *scene) error {
				s.mustOccur(holding(kind), "")
				s.shouldBeReached(s.Cloud().SetQuota(kind, most), "this quota")
				return nil
			}
		},
	}, {
		wording: `the cloud lists <number> item[s] per page`,
		help:    "On the routes that page.",
		example: `the cloud lists 2 items per page`,
		act: func(a *args) action {
			size := a.number("number", math.MaxInt32)
			return func(s *scene) error {
				s.shouldBeReached(s.Cloud().SetPageSize(size), "this page size")
				return nil
			}
		},
	}, {
		wording: `the cloud recovers`,
		help:    "Lifts every fault, limit, quota and `forever` above. Revoked credentials stay revoked.",
		example: `the cloud recovers`,
		act: func(*args) action {
			return func(s *scene) error { s.Cloud().Recover(); return nil }
		},
	}}
}

func delayOperation(a *args) action {
	verb, kind, delay := fakecloud.Create, a.resourceKind(), fakecloud.Forever
	if a.Chose("delete") {
		verb = fakecloud.Delete
	}
	if !a.Chose("forever") {
		delay = a.duration()
	}
	if !slices.ContainsFunc(a.engine.fakes, func(d fakecloud.Declaration) bool { return d.CanDelay(verb, kind) }) {
		a.refuse(fmt.Errorf("no cloud takes time to %s a %s", verb, kind))
	}
	return func(s *scene) error {
		if err := s.Cloud().SetDelay(verb, kind, delay); err != nil {
			return err
		}
		s.mustApply(s.Cloud().DelaySetting(verb, kind).Applied, fmt.Sprintf("the cloud began to %s no %s while it was in force", verb, kind))
		return nil
	}
}

func failCalls(a *args) action {
	return a.fault(fakecloud.Fault{Effect: fakecloud.Fail, Status: a.status(), Message: a.text("TEXT")}, a.howOften(), nil)
}

func hideResources(a *args) action {
	kind, which, duration := a.resourceKind(), calls{madeFor: a.object()}, a.span()
	which.Kind = kind
	return func(s *scene) error {
		meant, err := s.filter(which)
		if err != nil {
			return err
		}
		hiding := s.Cloud().Hide(kind, func(caller fakecloud.Caller) bool { return meant(fakecloud.Call{Kind: kind, Caller: caller}) }, duration)
		s.mustApply(hiding.Applied, fmt.Sprintf("no such %s was created while it was in force", kind))
		return nil
	}
}

// fault makes the action that aims a fault at the step's <call>.
func (a *args) fault(fault fakecloud.Fault, when schedule, onFire func(*scene)) action {
	which := a.calls()
	return func(s *scene) (err error) {
		if fault.Match, err = s.filter(which); err != nil {
			return err
		}
		fired := s.mustFire(when)
		fault.Skip, fault.Times, fault.Until = when.skip, when.times, when.until(s)
		fault.OnFire = func() {
			fired()
			if onFire != nil {
				onFire(s)
			}
		}
		s.Cloud().Inject(fault)
		return nil
	}
}
