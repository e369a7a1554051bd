package cloudref

import (
	"errors"
	"fmt"
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/trace"
)

// resolveOwner resolves the object after "for" in a step about the cloud.
func resolveOwner(s *script.Scene, r *objectref.Reference) (object.Key, error) {
	key, err := objectref.ResolveExpected(s, r)
	if err == nil && !canOwn(s, key) {
		err = script.AsMistake(fmt.Errorf("nothing in the cloud is ever done for a %s: name a Cluster, a Machine, a group of Machines, or an object that the operator reconciles", key.Kind))
	}
	return key, err
}

// canOwn reports whether the operator could call the cloud for an object, or for something that is part of it.
func canOwn(s *script.Scene, key object.Key) bool {
	kind := key.GroupKind()
	_, reconciled := s.World.Blueprint.FamilyOf(kind)
	if kind == object.CoreKind("Cluster") || kind == object.CoreKind("Machine") || ownership.HoldsMachines(kind) || reconciled {
		return true
	}
	// An operator may also have a controller for a kind that is not its own.
	return slices.ContainsFunc(s.World.Trace.Outline(), func(e *trace.Entry) bool {
		return e.Type == trace.Reconcile && e.Actor == trace.Operator && e.Object.GroupKind() == kind
	})
}

// attribution is one thing that was done in the cloud, as a step with "for <object>" sees it.
type attribution struct {
	caller fakecloud.Caller
	// countsFor reports whether it counts for an object.
	countsFor func(object.Key) bool
}

// misattribution explains why a claim about an object could not have failed: such things were done in the
// scenario, but always for other kinds of object. It returns "" if there is no sign of that.
func misattribution(s *script.Scene, owner object.Key, what string, done []attribution) string {
	peers := append([]object.Key{owner}, objectref.EverStored(s, owner.GroupKind())...)
	countedForAPeer := func(a attribution) bool { return slices.ContainsFunc(peers, a.countsFor) }
	// It is no mistake that nothing was done for a group of machines, since that may be empty.
	if len(done) == 0 || ownership.HoldsMachines(owner.GroupKind()) || slices.ContainsFunc(done, countedForAPeer) {
		return ""
	}
	other := done[0].caller
	return fmt.Sprintf(`no %s ever counted for a %s, so this could not fail: each was for another kind, such as %s %q. Name that, or leave out "for"`,
		what, owner.Kind, other.Kind, other.Name)
}

// CheckResourcesAtEnd checks, at the end of the scenario, that a claim which counts resources could have failed.
func CheckResourcesAtEnd(s *script.Scene, which Resources) {
	RequireAtEnd(s, Holding(which.Kind), which.Cloud)
	if which.MadeFor == nil || s.Prefix.Assuming {
		return
	}
	s.AtEnd(func() error {
		owner, err := objectref.Resolve(s, which.MadeFor)
		if err != nil {
			return nil // The oldest of a kind may be gone by now.
		}
		var made []attribution
		for e := range s.World.Trace.Of(trace.Resource) {
			if e.Resource.Kind != which.Kind {
				continue
			}
			r := e.Resource.Resource
			if ownership.MadeByOperator(r) && isKnownCaller(r.MadeFor) {
				made = append(made, attribution{r.MadeFor, func(key object.Key) bool { return s.World.Owners.MadeFor(r, key) }})
			}
		}
		if why := misattribution(s, owner, string(which.Kind), made); why != "" {
			return script.AsMistake(errors.New(why))
		}
		return nil
	})
}

// CheckCallsAtEnd is the same for a claim that counts calls. A scenario may well be meant to show that one kind of
// object never makes a call which another does, so that is only a warning.
func CheckCallsAtEnd(s *script.Scene, which Calls) {
	RequireAtEnd(s, Answering(which.Call), "")
	if which.MadeFor == nil || s.Prefix.Assuming || which.Verb == "" || which.Kind == "" {
		return
	}
	s.WarnAtEnd(func() string {
		owner, err := objectref.Resolve(s, which.MadeFor)
		if err != nil {
			return ""
		}
		var made []attribution
		seen := map[fakecloud.Caller]bool{}
		for e := range s.World.Trace.Of(trace.Call) {
			if caller := e.Call.Caller; e.Actor == trace.Operator && which.Matches(*e.Call) && isKnownCaller(caller) && !seen[caller] {
				seen[caller] = true
				made = append(made, attribution{caller, func(key object.Key) bool { return s.World.Owners.CallsFor(caller, key) }})
			}
		}
		return misattribution(s, owner, which.String()+" call", made)
	})
}

// isKnownCaller is false where an operator in another process left no evidence of whom it called for.
func isKnownCaller(caller fakecloud.Caller) bool { return caller.Name != "" }
