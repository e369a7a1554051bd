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

// An occurrence is something about the cloud that a step names: a kind of resource, or a call.
// If no fake has it, a claim that it is absent cannot fail.
type occurrence struct {
	// lack completes "the cloud ...", for a fake that does not have it.
	lack string
	in   func(fakecloud.Declaration) bool
}

func Holding(kind fakecloud.Kind) occurrence {
	return occurrence{fmt.Sprintf("can hold no %s", kind), func(d fakecloud.Declaration) bool { return d.Holds(kind) }}
}

func Answering(call grammar.Call) occurrence {
	return occurrence{"has no call " + call.String(), func(d fakecloud.Declaration) bool { return d.Answers(call.Verb, call.Kind) }}
}

// checkAmong returns an error unless one of some fakes has the occurrence.
func (o occurrence) checkAmong(fakes []fakecloud.Declaration) error {
	if slices.ContainsFunc(fakes, o.in) {
		return nil
	}
	if len(fakes) == 0 {
		return errors.New("the operator has no cloud, so this step can test nothing")
	}
	var names, offers []string
	for _, fake := range fakes {
		names = append(names, fake.Vendor)
		offers = append(offers, offersOf(fake)...)
	}
	slices.Sort(offers)
	return fmt.Errorf("the %s cloud %s, so this step can test nothing\nit has: %s", strings.Join(names, " or "), o.lack, strings.Join(slices.Compact(offers), "; "))
}

// offersOf lists a fake's kinds, each with the verbs of its calls.
func offersOf(fake fakecloud.Declaration) (offers []string) {
	for _, kind := range fake.Kinds {
		var verbs []string
		for _, verb := range fakecloud.Verbs() {
			if fake.Answers(verb, kind) {
				verbs = append(verbs, string(verb))
			}
		}
		offers = append(offers, fmt.Sprintf("%s (%s)", kind, cmp.Or(strings.Join(verbs, ", "), "no calls")))
	}
	return offers
}

// CanOccur refuses what none of the subject's fakes has. An assumption may name it: that is how a
// scenario that is written for any cloud finds out that it does not apply.
func CanOccur(a *script.Args, o occurrence) {
	if !a.Assuming && a.Mistake == nil {
		a.Refuse(o.checkAmong(a.Vocabulary.Fakes))
	}
}

// MustOccur fails the running step at the end if none of the clouds that the scenario has used
// has the occurrence. A step that names a cloud is held to that one.
func MustOccur(s *script.Scene, o occurrence, cloud string) {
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
		return script.AsMistake(o.checkAmong(fakes))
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
	for _, e := range s.World.Trace.Entries() {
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
