package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/judge"
	"github.com/seatrial/seatrial/internal/operatorlog"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/trace"
)

// These keep a failure to one screen.
const (
	objectsShown = 2
	callsShown   = 6
	errorsShown  = 3
	logShown     = 12
	lineLength   = 220
)

// explain gathers the evidence for a failure that came to light during a step,
// or at the end if during is -1.
func explain(s *script.Scene, cause error, during int) *runner.Failure {
	failure := &runner.Failure{Step: during, At: s.World.Clock.Elapsed(), Message: cause.Error()}
	if blamed := (script.StepFailure{}); errors.As(cause, &blamed) {
		failure.Step, failure.ByStep = blamed.Step, true
		if during > blamed.Step {
			later := s.Scenario.Steps[during]
			failure.Message = fmt.Sprintf("it stopped holding during line %d: %s %s\n%s", later.Line, later.Keyword, later.Text, cause)
		}
	}
	if violation, broken := errors.AsType[*judge.Violation](cause); broken {
		failure.Invariant = violation.Invariant
	}
	if errors.Is(s.Context.Err(), context.DeadlineExceeded) {
		failure.Message = "the scenario ran out of wall time (--timeout)"
		failure.Stalled = len(s.World.Timeout.Stack()) == 0
		if _, key := s.World.Loop.Current.Subject(); !failure.Stalled {
			failure.Message += " in a reconcile of " + key.String()
			failure.Details = append(failure.Details, runner.Section{Title: "Its stack", Lines: s.World.Timeout.Stack()})
		}
	}
	if !s.World.Operator.Running() {
		failure.Message += "\nnote: the operator is not running"
	}

	failure.Message += aboutTheFake(s.World.Trace)

	mask := s.World.Trace.Masker()
	failure.Message = operatorlog.CauseFirst(mask(failure.Message))
	if doubled := s.World.Doubled(); doubled != nil && failure.ByStep {
		failure.Doubled = mask(doubled.Error())
	}
	for _, key := range suspects(s, cause) {
		failure.Details = append(failure.Details, runner.Section{Title: "Conditions of " + key.String(), Lines: conditionLines(s.Get(key))})
	}
	past := history{s.World.Trace, mask}
	for _, section := range failure.Details {
		past.shortenEach(section.Lines)
	}
	failure.Details = append(failure.Details, past.brief(s.World.Operator.Driver.Log(logShown))...)
	failure.Details = slices.DeleteFunc(failure.Details, func(section runner.Section) bool { return len(section.Lines) == 0 })
	failure.Unabridged = past.unabridged()
	return failure
}

// conditionLines gives a line to each condition that has something to say, and one to all the rest.
func conditionLines(o *unstructured.Unstructured) (lines []string) {
	var rest []string
	for _, c := range object.Conditions(o) {
		if c.Message != "" || c.Type == "Ready" {
			lines = append(lines, c.String())
		} else {
			rest = append(rest, c.Type+"="+c.Status)
		}
	}
	for few := range slices.Chunk(rest, 4) {
		lines = append(lines, strings.Join(few, ", "))
	}
	return lines
}

// suspects returns the objects whose conditions may explain a failure: the one
// it is about, with its infrastructure, or else the operator's latest.
func suspects(s *script.Scene, cause error) []object.Key {
	if subject := (script.AboutError{}); errors.As(cause, &subject) && len(object.Conditions(s.Get(subject.Key))) > 0 {
		if infrastructure, ok := object.Infrastructure(s.Get(subject.Key)); ok {
			return []object.Key{subject.Key, infrastructure}
		}
		return []object.Key{subject.Key}
	}
	var keys []object.Key
	for _, e := range s.World.Trace.Backward() {
		if e.Type == trace.Condition && e.Actor == trace.Operator && s.Get(e.Object) != nil && !slices.Contains(keys, e.Object) {
			keys = append(keys, e.Object)
			if len(keys) == objectsShown {
				break
			}
		}
	}
	return keys
}
