package steps

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/trace"
)

// An occurrence is something about the cloud that a step names: a kind of resource, or a call.
// If no fake has it, a claim that it is absent cannot fail.
type occurrence struct {
	// lack completes "the cloud ...", for a fake that does not have it.
	lack string
	in   func(fakecloud.Declaration) bool
}

func holding(kind fakecloud.Kind) occurrence {
	return occurrence{fmt.Sprintf("can hold no %s", kind), func(d fakecloud.Declaration) bool { return d.Holds(kind) }}
}

func answering(call grammar.Call) occurrence {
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

// canOccur refuses what none of the kits' fakes has. An assumption may name it: that is how a
// scenario that is written for any cloud finds out that it does not apply.
func (a *args) canOccur(o occurrence) {
	if !a.assuming && a.mistake == nil {
		a.refuse(o.checkAmong(a.engine.fakes))
	}
}

// mustOccur fails the running step at the end if none of the clouds that the scenario has used
// has the occurrence. A step that names a cloud is held to that one.
func (s *scene) mustOccur(o occurrence, cloud string) {
	if s.assuming {
		return
	}
	s.atEnd(func() error {
		fakes := s.fakesInUse()
		if cloud != "" {
			fakes = slices.DeleteFunc(s.Cloud().Declarations(), func(d fakecloud.Declaration) bool { return d.Vendor != cloud })
		}
		if len(fakes) == 0 {
			return nil
		}
		return mistaken(o.checkAmong(fakes))
	})
	s.warnAtEnd(func() string {
		used := s.fakesInUse()
		if cloud == "" || len(used) == 0 || slices.ContainsFunc(used, func(d fakecloud.Declaration) bool { return d.Vendor == cloud }) {
			return ""
		}
		return fmt.Sprintf("the scenario never used the %s cloud: did you mean %s?", cloud, used[0].Vendor)
	})
}

// fakesInUse returns the fakes that were called, held a resource, or belong to an operator that had an object.
func (s *scene) fakesInUse() []fakecloud.Declaration {
	used := map[string]bool{}
	for _, e := range s.Trace().Entries() {
		if e.Type == trace.Call {
			used[e.Call.Vendor] = true
		} else if e.Type == trace.Resource && e.Resource.Kind != fakecloud.Token {
			used[e.Resource.Vendor] = true
		}
	}
	for _, kit := range s.kitsInUse() {
		used[kit.Cloud] = true
	}
	return slices.DeleteFunc(s.Cloud().Declarations(), func(d fakecloud.Declaration) bool { return !used[d.Vendor] })
}

// kitsInUse returns the kits of whose kinds the scenario has stored an object.
func (s *scene) kitsInUse() []Kit {
	families := map[string]bool{}
	for _, e := range s.Trace().Entries() {
		if e.Type == trace.Change && e.Change.Old == nil {
			families[s.FamilyOf(e.Object.GroupKind())] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(s.kits), func(kit Kit) bool { return !families[kit.Name] })
}

// declareFakes learns what the kits' fakes hold and answer, and which variables the kits supply, from a cloud that is never served.
func declareFakes(kits []Kit) (fakes []fakecloud.Declaration, variables []string) {
	cloud := fakecloud.New(fakecloud.Options{})
	defer cloud.Close()
	for _, kit := range kits {
		if kit.Join == nil {
			continue
		}
		if provider, ok := kit.Join(cloud).(Provider); ok {
			variables = slices.AppendSeq(variables, maps.Keys(provider.Variables()))
		}
		if kit.LateFakes != nil {
			kit.LateFakes(cloud)
		}
	}
	slices.Sort(variables)
	return cloud.Declarations(), variables
}

// resourceKinds returns the usual kinds of resource, and then those that only some fakes have.
func resourceKinds(fakes []fakecloud.Declaration) []fakecloud.Kind {
	kinds := fakecloud.Kinds()
	add := func(kind fakecloud.Kind) {
		if kind != "" && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	for _, fake := range fakes {
		for _, kind := range fake.Kinds {
			add(kind)
		}
		for _, route := range fake.Routes {
			add(route.Kind)
		}
	}
	return kinds
}
