package invariant

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/harness/trace"
)

// secret: no credential appears where people and log collectors read.
func secret(s State) Invariant {
	return Invariant{Name: "secret", Observe: func(e *trace.Entry) error {
		var text, place string
		switch {
		case e.Actor != trace.Operator:
			return nil
		case e.Type == trace.Condition:
			text, place = e.Condition.Reason+" "+e.Condition.Message, "the condition "+e.Condition.Type
		case e.Type == trace.Event:
			text, place = e.Event.Reason+" "+e.Event.Message, "an Event"
		case e.Type == trace.Log || e.Type == trace.Result && e.Failed:
			text, place = e.Text, "a log line"
		default:
			return nil
		}
		if e.Object.Name != "" {
			place += " of " + e.Object.String()
		}
		for _, credential := range s.Cloud().Secrets() {
			// A log line quotes its values.
			if strings.Contains(text, credential) || strings.Contains(text, strings.Trim(strconv.Quote(credential), `"`)) {
				return fmt.Errorf("a credential appears in %s: %s", place, text)
			}
		}
		return nil
	}}
}
