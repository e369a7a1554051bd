package invariant

import (
	"errors"
	"fmt"

	"github.com/seatrial/seatrial/harness/trace"
)

// leak: at the end, no resource has outlived the object it was made for.
func leak(s State) Invariant {
	return Invariant{Name: "leak", AtEnd: func() error {
		var leaks []error
		for _, r := range live(s) {
			if t := s.Tenure(r); !t.Retained && s.Get(t.Owner) == nil && s.Get(t.Maker) == nil {
				leaks = append(leaks, fmt.Errorf("%s is gone, but its %s is still in the cloud", t.Owner, trace.DescribeResource(r)))
			}
		}
		return errors.Join(leaks...)
	}}
}
