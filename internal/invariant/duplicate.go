package invariant

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/trace"
)

// slot is a role that one resource should fill for an object.
type slot struct {
	owner object.Key
	kind  fakecloud.Kind
	role  string
}

func slotOf(s State, r fakecloud.Resource) slot {
	owned := s.Ownership(r)
	return slot{owned.Owner, r.Kind, owned.Role}
}

// duplicate: at the end, no object has two live resources in one role.
func duplicate(s State) Invariant {
	return Invariant{Name: "duplicate", Observe: runaway(rolesByName{s}), AtEnd: func() error {
		filled := map[slot]string{}
		for _, r := range live(s) {
			at := slotOf(s, r)
			if first, taken := filled[at]; taken {
				return fmt.Errorf("%s has a %s twice over: %s and %s", at.owner, r.Kind, first, r.ID)
			}
			filled[at] = r.ID
		}
		return nil
	}}
}

// Doubled names a resource that an object certainly has twice at present, as the invariant duplicate would at the end.
func Doubled(s State) error { return duplicate(rolesByName{s}).AtEnd() }

// runawayCount is more copies than an operator makes that is going to notice them.
const runawayCount = 16

// runaway does not wait for the end. An operator that makes a new copy in each reconcile
// would have thousands after a virtual hour, and the scenario would run out of wall time with no verdict.
func runaway(s State) func(*trace.Entry) error {
	made := map[slot]int{}
	return func(e *trace.Entry) error {
		for _, r := range created(e) {
			by := slot{owner: e.Object, kind: r.Kind}
			made[by]++
			if made[by]%runawayCount != 0 {
				continue
			}
			at := slotOf(s, r)
			copies := slices.DeleteFunc(live(s), func(other fakecloud.Resource) bool { return other.Kind != r.Kind || slotOf(s, other) != at })
			if len(copies) >= runawayCount {
				return fmt.Errorf("%s keeps making its %s again, and has %d, the last being %s", at.owner, r.Kind, len(copies), r.ID)
			}
		}
		return nil
	}
}

// duplicateInferred is sure of a duplicate only if the names are the same too, or if the owner's
// kind exists to have one such resource, as a machine has one server.
func duplicateInferred(s ExternalState) Invariant {
	certain, possible := duplicate(rolesByName{s}), duplicate(s)
	return Invariant{Name: certain.Name, Observe: certain.Observe, AtEnd: func() error {
		if err := certain.AtEnd(); err != nil {
			return err
		}
		if err := possible.AtEnd(); err != nil {
			s.Doubt(certain.Name, err.Error()+", but their names differ, and nothing says whether their roles do")
		}
		for _, r := range ownerless(s) {
			if len(s.Cloud().ResourcesOf(r.Kind)) > 1 {
				s.Doubt(certain.Name, whyNoOwner(r))
			}
		}
		return nil
	}}
}

// rolesByName allows for an operator that marks no roles, such as on a cluster's two security groups.
type rolesByName struct{ State }

func (s rolesByName) Ownership(r fakecloud.Resource) ownership.Ownership {
	t := s.State.Ownership(r)
	if t.Role == "" && !r.Traits().IsUsualOwner(t.Owner.Kind) {
		t.Role = cmp.Or(r.Name, r.ID)
	}
	return t
}
