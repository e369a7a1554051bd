package invariant

import (
	"fmt"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/trace"
)

// finalizer: nothing is created for an object that could vanish at any moment.
func finalizer(s State) Invariant {
	return Invariant{Name: "finalizer", Observe: func(e *trace.Entry) error {
		if e.Type != trace.Call {
			return nil
		}
		for _, change := range e.Call.Changes {
			if change.What != fakecloud.Created || !MadeByOperator(change.Resource) {
				continue
			}
			if o := s.Get(e.Object); o == nil || len(o.GetFinalizers()) == 0 {
				return fmt.Errorf("the %s was created for %s, which has no stored finalizer", trace.DescribeResource(change.Resource), e.Object)
			}
		}
		return nil
	}}
}
