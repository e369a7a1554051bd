package cloudref

import (
	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/script/objectref"
)

// Calls is a <call>, with the object that narrows it, if any.
type Calls struct {
	grammar.Call
	MadeFor *objectref.Reference
}

// ReadCalls reads a step's <call>, and refuses one that no fake answers.
func ReadCalls(a *script.Args) Calls { return ReadCallsIn(a, a.Text("CALL")) }

// ReadCallsIn is ReadCalls for a call that is written elsewhere than in the step's text.
func ReadCallsIn(a *script.Args, text string) Calls {
	call, err := grammar.ParseCall(text, a.Vocabulary.ResourceKinds)
	if grammar.IsRoute(text) {
		call, err = grammar.ParseRoute(text, a.Vocabulary.Fakes)
	}
	a.Refuse(err)
	Require(a, Answering(call))
	return Calls{call, objectref.Read(a)}
}

// Filter returns a test for the calls meant.
func Filter(s *script.Scene, which Calls) (func(fakecloud.Call) bool, error) {
	if which.MadeFor == nil {
		return which.Matches, nil
	}
	owner, err := resolveOwner(s, which.MadeFor)
	return func(call fakecloud.Call) bool {
		return which.Matches(call) && s.World.Owners.CallsFor(call.Caller, owner)
	}, err
}

// Received sums up the calls meant that the operator has made since the call log was last cleared.
func Received(s *script.Scene, which Calls) (script.Tally, error) {
	meant, err := Filter(s, which)
	if err != nil {
		return script.Tally{}, err
	}
	return s.Calls.Tally(s.World.Trace, meant), nil
}
