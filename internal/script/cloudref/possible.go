package cloudref

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/trace"
)

// A Capability is something that a step needs of a fake: to hold a kind of resource, or to answer a call.
// If no fake has it, a claim that the resource or the call is absent cannot fail.
type Capability struct {
	// lack completes "the cloud ...", for a fake that does not have it.
	lack string
	in   func(fakecloud.Declaration) bool
}

// Holding is the capability to have resources of a kind.
func Holding(kind fakecloud.Kind) Capability {
	return Capability{fmt.Sprintf("can hold no %s", kind), func(d fakecloud.Declaration) bool { return d.Holds(kind) }}
}

// Answering is the capability to serve a call.
func Answering(call grammar.Call) Capability {
	return Capability{"has no call " + call.String(), func(d fakecloud.Declaration) bool { return slices.ContainsFunc(d.Routes, call.Covers) }}
}

// checkAmong returns an error unless one of some fakes has the capability.
func (c Capability) checkAmong(fakes []fakecloud.Declaration) error {
	if slices.ContainsFunc(fakes, c.in) {
		return nil
	}
	if len(fakes) == 0 {
		return errors.New("the operator has no cloud, so this step can test nothing")
	}
	var names, kinds []string
	for _, fake := range fakes {
		names = append(names, fake.Vendor)
		kinds = append(kinds, describeKinds(fake)...)
	}
	slices.Sort(kinds)
	return fmt.Errorf("the %s cloud %s, so this step can test nothing\nit has: %s", strings.Join(names, " or "), c.lack, strings.Join(slices.Compact(kinds), "; "))
}

// describeKinds lists a fake's kinds, each with the verbs of its calls.
func describeKinds(fake fakecloud.Declaration) (kinds []string) {
	for _, kind := range fake.Kinds {
		var verbs []string
		for _, verb := range fakecloud.Verbs() {
			if fake.Answers(verb, kind) {
				verbs = append(verbs, string(verb))
			}
		}
		kinds = append(kinds, fmt.Sprintf("%s (%s)", kind, cmp.Or(strings.Join(verbs, ", "), "no calls")))
	}
	return kinds
}

// Require refuses a step that needs what none of the subject's fakes has. An assumption may need it: that is how a
// scenario that is written for any cloud finds out that it does not apply.
func Require(a *script.Args, c Capability) {
	if !a.Assuming && a.Mistake == nil {
		a.Refuse(c.checkAmong(a.Vocabulary.Fakes))
	}
}

// RequireAtEnd fails the running step at the end of the scenario if none of the clouds that the scenario has used
// has the capability. A step that names a cloud is held to that one.
func RequireAtEnd(s *script.Scene, c Capability, cloud string) {
	if s.Prefix.Assuming {
		return
	}
	s.AtEnd(func() error {
		fakes := FakesInUse(s)
		if cloud != "" {
			fakes = slices.DeleteFunc(s.World.Cloud.Declarations(), func(d fakecloud.Declaration) bool { return d.Vendor != cloud })
		}
		if len(fakes) == 0 {
			return nil
		}
		return script.AsMistake(c.checkAmong(fakes))
	})
	s.WarnAtEnd(func() string {
		used := FakesInUse(s)
		if cloud == "" || len(used) == 0 || slices.ContainsFunc(used, func(d fakecloud.Declaration) bool { return d.Vendor == cloud }) {
			return ""
		}
		return fmt.Sprintf("the scenario never used the %s cloud: did you mean %s?", cloud, used[0].Vendor)
	})
}

// FakesInUse returns the fakes that were called, held a resource, or belong to an operator that had an object.
func FakesInUse(s *script.Scene) []fakecloud.Declaration {
	used := map[string]bool{}
	for _, e := range s.World.Trace.Outline() {
		if e.Type == trace.Call {
			used[e.Call.Vendor] = true
		} else if e.Type == trace.Resource && !e.Resource.Traits().Credential {
			used[e.Resource.Vendor] = true
		}
	}
	for _, family := range objectref.FamiliesInUse(s) {
		used[family.Cloud] = true
	}
	return slices.DeleteFunc(s.World.Cloud.Declarations(), func(d fakecloud.Declaration) bool { return !used[d.Vendor] })
}
