package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/trace"
)

// aboutTheFake returns what a failure must say of the fake cloud itself: each guess that decided
// a call, since the fault may be the guess's, and how to add the first route that it lacked.
func aboutTheFake(t *trace.Trace) string {
	var calls []*fakecloud.Call
	for _, e := range t.Outline() {
		if e.Type == trace.Call {
			calls = append(calls, e.Call)
		}
	}
	var text strings.Builder
	var noted []string
	for _, call := range calls {
		for _, guess := range call.Guesses {
			if !slices.Contains(noted, guess) {
				noted = append(noted, guess)
				fmt.Fprintf(&text, "\nnote: the answer to %s %s rests on a guess in the %s model: %s", call.Verb, call.Kind, call.Vendor, guess)
			}
		}
	}
	if i := slices.IndexFunc(calls, func(call *fakecloud.Call) bool { return call.Advice != "" }); i >= 0 {
		text.WriteString("\n" + calls[i].DescribeUnknown())
	}
	return text.String()
}
