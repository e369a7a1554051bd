package steps

import (
	"errors"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/trace"
)

func callSteps() []step {
	return []step{{
		wording: `the cloud has received <count> "CALL"[ for <object>] call[s][ for <object>]`,
		help:    "From the operator, failed ones included, since the start or since the call log was cleared.",
		example: `the cloud has received at most 60 "create token" calls`,
		relax:   leaveOut,
		assert: func(a *args) check {
			count, which := a.count(), a.calls()
			if count.AllowsNone() {
				a.limitsCalls()
			}
			doubt := firstUse(func(s *scene) { s.doubtCalls(which) })
			return func(s *scene) error {
				doubt(s)
				calls, err := s.received(which)
				if err != nil {
					return err
				}
				return expectCount(count, len(calls), moments(calls))
			}
		},
	}, {
		wording: `the cloud has received no write[s][ for <object>]`,
		help:    "In the same log. A write is any call but get, list and create token.",
		example: `the cloud has received no writes`,
		relax:   leaveOut,
		assert: func(a *args) check {
			which := calls{madeFor: a.object()}
			a.canOccur(answering(which.Call))
			a.limitsCalls()
			return func(s *scene) error {
				calls, err := s.received(which)
				for _, e := range calls {
					if e.Call.IsWrite() {
						return mismatch{"no writes", moment(e)}
					}
				}
				return err
			}
		},
	}, {
		wording: `the cloud has received in order:`,
		help: "A table of calls, one to a row. In the same log, each succeeded at least once, and every success of a row came before any of the next. " +
			"Writes that changed nothing are ignored.",
		example: "the cloud has received in order:\n| delete load balancer |\n| delete server        |",
		assert:  haveReceivedInOrder,
		relax:   leaveOut,
	}, {
		wording: `I clear the call log`,
		help:    "Assertions about calls then look only at later ones.",
		example: `I clear the call log`,
		relax:   leaveOut,
		act: func(a *args) action {
			a.clears = true
			return func(s *scene) error {
				s.calls = callLog{read: len(s.Trace().Entries())}
				return nil
			}
		},
	}}
}

// calls is a <call>, with the object that narrows it, if any.
type calls struct {
	grammar.Call
	madeFor *reference
}

func (a *args) calls() calls {
	call, err := grammar.ParseCall(a.text("CALL"), a.engine.resourceKinds)
	a.refuse(err)
	a.canOccur(answering(call))
	return calls{call, a.object()}
}

// limitsCalls is for a claim that holds of an empty call log.
func (a *args) limitsCalls() {
	a.onlyGrows = true
	if a.justCleared && !a.prefixed {
		a.refuse(errors.New(`the call log has just been cleared, so this cannot fail: put "for" and a duration before it`))
	}
}

// filter returns a test for the calls meant.
func (s *scene) filter(which calls) (func(fakecloud.Call) bool, error) {
	if which.madeFor == nil {
		return which.Matches, nil
	}
	owner, err := s.owner(which.madeFor)
	return func(call fakecloud.Call) bool { return which.Matches(call) && s.CallsFor(call.Caller, owner) }, err
}

// callLog holds the calls among the entries of the trace that it has read.
type callLog struct {
	read    int
	entries []*trace.Entry
}

func (s *scene) received(which calls) (found []*trace.Entry, err error) {
	for _, e := range s.Trace().Entries()[s.calls.read:] {
		// A call with no status was cut off by a crash before it left the operator.
		if s.calls.read++; e.Type == trace.Call && e.Actor == trace.Operator && e.Call.Status != 0 {
			s.calls.entries = append(s.calls.entries, e)
		}
	}
	meant, err := s.filter(which)
	if err != nil {
		return nil, err
	}
	for _, e := range s.calls.entries {
		if meant(*e.Call) {
			found = append(found, e)
		}
	}
	return found, nil
}

func moment(e *trace.Entry) string { return e.Summary() + " at " + trace.Stamp(e.At) }

func moments(entries []*trace.Entry) []string {
	var times []string
	for _, e := range entries {
		times = append(times, "at "+trace.Stamp(e.At))
	}
	return times
}
