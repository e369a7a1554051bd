package explore

import (
	"fmt"
	"slices"

	"github.com/seatrial/seatrial/internal/relaxed"
)

// A standing check is a "from now on" step. It binds every trial, unless it cannot hold there whatever
// the operator does. Each check that is dropped for that reason is named among the summary's gaps.

// dropped reports whether a step is a standing check that is not run.
func (s *step) dropped() bool { return s.Role == relaxed.Uphold && s.Optional }

func (t trial) describeDropped(check *step, why string) string {
	return fmt.Sprintf("%s:%d: \"%s\" is dropped from %s", t.source.Path, check.Line.Line, t.outcome.HideSecrets(check.text()), why)
}

// droppedChecks names the standing checks that the trial does not run.
func (t trial) droppedChecks(why string) (gaps []string) {
	for _, s := range t.steps {
		if s.dropped() {
			gaps = append(gaps, t.describeDropped(s, why))
		}
	}
	return gaps
}

// runUpholding runs a plan with faults, and drops each standing check that one of them breaks by its nature.
// "From now on the Cluster exists" says nothing about an operator in a trial that deletes the Cluster.
func (x *explorer) runUpholding(p plan) (_ trial, gaps []string) {
	for {
		t := x.run(p, x.options.Settings)
		check, byStep := t.failedStep()
		if !byStep || check.Role != relaxed.Uphold {
			return t, gaps
		}
		culprit := slices.IndexFunc(t.faults, func(f *fault) bool { return x.controlBreaks(t.plan, f, check) })
		if culprit < 0 {
			return t, gaps
		}
		gaps = append(gaps, t.describeDropped(check, "the trials that break it themselves, by "+t.faults[culprit].control.doing))
		p = t.changed(check, func(s *step) { s.Optional = true })
	}
}

// control is what a fault does, done to a world at rest, where there is no race for the operator to lose.
// It leaves out the recovery, so that an operator that always recovers badly is not excused.
type control struct {
	// doing is that in a few words, such as "moving a cluster".
	doing string
	steps []step
}

// controlBreaks reports whether a check fails with no fault in the plan but one fault's control.
func (x *explorer) controlBreaks(p plan, f *fault, check *step) bool {
	if f.control == nil {
		return false
	}
	for _, other := range p.faults {
		p = p.without(other)
	}
	// Another standing check could end the run before this one is put to the test.
	p.steps = slices.DeleteFunc(slices.Clone(p.steps), func(s *step) bool { return s.Role == relaxed.Uphold && s != check })
	// The step that the fault interrupted may have been replaced by a changed copy. The control then goes last.
	if !slices.Contains(p.steps, f.during) {
		f = &fault{during: p.steps[len(p.steps)-1], control: f.control}
	}
	steps := slices.Concat([]step{pass(rest)}, f.control.steps)
	steps[len(steps)-1].last = true
	atRest := p.with(&fault{during: f.during, arm: pass(0), then: steps})
	broken, byStep := x.run(atRest, x.options.Settings).failedStep()
	return byStep && broken == check
}
