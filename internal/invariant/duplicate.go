package invariant

import (
	"cmp"
	"fmt"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
)

// duplicate: at the end, no object has two live resources in one role.
func duplicate(s State) Invariant {
	type slot struct {
		owner object.Key
		kind  fakecloud.Kind
		role  string
	}
	return Invariant{Name: "duplicate", AtEnd: func() error {
		filled := map[slot]string{}
		for _, r := range live(s) {
			owned := s.Ownership(r)
			at := slot{owned.Owner, r.Kind, owned.Role}
			if first, taken := filled[at]; taken {
				return fmt.Errorf("%s has a %s twice over: %s and %s", owned.Owner, r.Kind, first, r.ID)
			}
			filled[at] = r.ID
		}
		return nil
	}}
}

// duplicateInferred is sure of a duplicate only if the names are the same too, or if the owner's
// kind exists to have one such resource, as a machine has one server.
func duplicateInferred(s ExternalState) Invariant {
	certain, possible := duplicate(rolesByName{s}), duplicate(s)
	return Invariant{Name: certain.Name, AtEnd: func() error {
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
