package invariant

import (
	"fmt"

	"github.com/seatrial/seatrial/harness/trace"
)

// panics: no reconcile panics, even though controller-runtime would recover.
func panics() Invariant {
	return Invariant{Name: "panic", Observe: func(e *trace.Entry) error {
		if e.Type == trace.Panic {
			return fmt.Errorf("the reconcile of %s panicked: %s", e.Object, e.Text)
		}
		return nil
	}}
}
