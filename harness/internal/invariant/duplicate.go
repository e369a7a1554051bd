package invariant

import (
	"fmt"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
)

// duplicate: at the end, no object has two live resources in one role.
func duplicate(s State) Invariant {
	type post struct {
		owner object.Key
		kind  fakecloud.Kind
		role  string
	}
	return Invariant{Name: "duplicate", AtEnd: func() error {
		filled := map[post]string{}
		for _, r := range live(s) {
			t := s.Tenure(r)
			p := post{t.Owner, r.Kind, t.Role}
			if first, taken := filled[p]; taken {
				return fmt.Errorf("%s has a %s twice over: %s and %s", t.Owner, r.Kind, first, r.ID)
			}
			filled[p] = r.ID
		}
		return nil
	}}
}
