package cloudsteps

import (
	"errors"

	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/cloudref"
	"github.com/seatrial/seatrial/internal/script/objectref"
)

// CallSteps returns the steps about the call log.
func CallSteps() []script.Definition {
	return []script.Definition{{
		Wording: `the cloud has received <count> "CALL"[ for <object>] call[s][ for <object>]`,
		Help:    "From the operator, failed ones included, since the start or since the call log was cleared.",
		Example: `the cloud has received at most 60 "create token" calls`,
		Relax:   script.LeaveOut,
		Assert: func(a *script.Args) script.Check {
			count, which := a.Count(), cloudref.ReadCalls(a)
			if count.AllowsNone() {
				limitsCalls(a)
			}
			checkAtEnd := script.OnFirstUse(func(s *script.Scene) { cloudref.CheckCallsAtEnd(s, which) })
			return func(s *script.Scene) error {
				checkAtEnd(s)
				calls, err := cloudref.Received(s, which)
				if err != nil {
					return err
				}
				return script.ExpectCount(count, calls.Count, calls.Times())
			}
		},
	}, {
		Wording: `the cloud has received no write[s][ for <object>]`,
		Help:    "In the same log. A write is any call but get, list and create token.",
		Example: `the cloud has received no writes`,
		Relax:   script.LeaveOut,
		Assert: func(a *script.Args) script.Check {
			which := cloudref.Calls{MadeFor: objectref.Read(a)}
			cloudref.Require(a, cloudref.Answering(which.Call))
			limitsCalls(a)
			return func(s *script.Scene) error {
				calls, err := cloudref.Received(s, which)
				if write := calls.FirstWrite.Entry; write != nil {
					return script.Mismatch("no writes", script.DescribeEntry(write))
				}
				return err
			}
		},
	}, {
		Wording: `the cloud has received in order:`,
		Help: "A table of calls, one to a row. In the same log, each succeeded at least once, and every success of a row came before any of the next. " +
			"Writes that changed nothing are ignored.",
		Example: "the cloud has received in order:\n| delete load balancer |\n| delete server        |",
		Assert:  haveReceivedInOrder,
		Relax:   script.LeaveOut,
	}, {
		Wording: `I clear the call log`,
		Help:    "Assertions about calls then look only at later ones.",
		Example: `I clear the call log`,
		Relax:   script.LeaveOut,
		Act: func(a *script.Args) script.Action {
			a.Clears = true
			return func(s *script.Scene) error {
				s.Calls = script.CallLog{Read: s.World.Trace.Len()}
				return nil
			}
		},
	}}
}

// limitsCalls marks a claim that holds of an empty call log, and refuses it where the log is sure to be empty.
func limitsCalls(a *script.Args) {
	a.OnlyGrows = true
	if a.JustCleared && !a.Prefixed {
		a.Refuse(errors.New(`the call log has just been cleared, so this cannot fail: put "for" and a duration before it`))
	}
}
