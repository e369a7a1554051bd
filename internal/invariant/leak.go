package invariant

import (
	"errors"
	"fmt"

	"github.com/seatrial/seatrial/internal/trace"
)

// leak: at the end, no resource has outlived the object it was made for.
func leak(s State) Invariant {
	return Invariant{Name: "leak", AtEnd: func() error {
		var leaks []error
		for _, r := range live(s) {
			owned := s.Ownership(r)
			orphaned := s.Get(owned.Owner) == nil && s.Get(owned.Creator) == nil
			if orphaned && !owned.Retained {
				leaks = append(leaks, fmt.Errorf("%s is gone, but its %s is still in the cloud", owned.Owner, trace.DescribeResource(r)))
			}
		}
		return errors.Join(leaks...)
	}}
}

// leakInferred is sure that a resource with no known owner has leaked only once every object is gone.
func leakInferred(s ExternalState) Invariant {
	attributed := leak(s)
	return Invariant{Name: attributed.Name, AtEnd: func() error {
		for _, r := range ownerless(s) {
			if len(s.Objects()) == 0 && !r.Traits().Retainable {
				return fmt.Errorf("every object is gone, but the %s is still in the cloud", trace.DescribeResource(r))
			}
			s.Doubt(attributed.Name, whyNoOwner(r))
		}
		return attributed.AtEnd()
	}}
}
