package invariant

import (
	"fmt"
	"strings"

	"github.com/seatrial/seatrial/internal/operatorlog"
	"github.com/seatrial/seatrial/internal/trace"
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

// panicsInferred has only the operator's log to go by.
func panicsInferred(s ExternalState) Invariant {
	const name = "panic"
	logged := false
	return Invariant{Name: name, Observe: func(e *trace.Entry) error {
		if e.Type != trace.Log || e.Actor != trace.Operator {
			return nil
		}
		logged = true
		if operatorlog.IsPanic(e.Text) {
			summary, _, _ := strings.Cut(e.Summary(), `"stacktrace"`)
			return fmt.Errorf("the operator panicked: %s", strings.TrimRight(summary, ", "))
		}
		return nil
	}, AtEnd: func() error {
		if !logged {
			s.Doubt(name, "the operator logged nothing, and only its log would show a panic that it recovered from")
		}
		return nil
	}}
}
