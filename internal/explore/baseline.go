package explore

import (
	"errors"
	"fmt"
	"slices"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/runner"
)

// subject is a scenario under exploration.
type subject struct {
	source feature.Scenario
	// end is how its fault-free run ended.
	end *runner.EndState
	// variations are those of its fullest steady state.
	variations []*variation
}

// errFailsWithoutFault means that a scenario fails with no fault. The trial returned with it shows how.
var errFailsWithoutFault = errors.New("it fails with no fault")

// errUndecided means that a scenario neither passes nor fails with no fault, so there is nothing to hold a trial to.
var errUndecided = errors.New("it has no verdict with no fault")

// baseline returns the fault-free trial of a scenario, and what is worth saying about it.
//
// A fault delays things, so a trial may be held only to what does not depend on
// timing. That is whatever comes out alike when the steps follow each other as
// written, and when the world comes to rest after each action.
func (x *explorer) baseline(source feature.Scenario) (base trial, notes []string, err error) {
	asWritten := x.withEndState()
	asWritten.Lenient = false
	written := x.pool.Run(source, asWritten, x.options.Timeout)
	if written.Status != runner.Passed {
		return trial{outcome: written}, nil, verdictOf(written)
	}
	p := plan{subject: &subject{source: source, end: written.EndState}}
	for _, line := range x.engine.Relax(source) {
		p.steps = append(p.steps, &step{Line: line})
	}
	p.steps = append(p.steps, pointers(heal()...)...)
	if written.EndState.Stopped {
		p.steps = append(p.steps, pointers(start())...)
	}

	slow, err := x.calibrate(&p, true)
	if err != nil {
		return slow, nil, err
	}
	quick, err := x.calibrate(&p, false)
	if err != nil {
		return quick, nil, err
	}
	p.end = quick.outcome.EndState
	atEnd := steadyStateOf(p.subject, p.steps, quick, slow)
	p, fullest, notes := x.withCheckpoints(p)
	p.variations = x.vary(fuller(fullest, atEnd))
	for _, note := range written.Notes {
		notes = append(notes, source.Location()+": "+note)
	}
	if sameState(quick, slow) {
		p.steps = append(p.steps, pointers(converge(p.end.Table)...)...)
		p.steps = append(p.steps, pointers(markClaims(quick, slow)...)...)
	} else {
		p.steps = append(p.steps, pointers(pass(rest))...)
		notes = append(notes, source.Location()+": its end state depends on timing, so it is not compared")
	}
	base = x.run(p, x.options.Settings)
	return base, notes, verdictOf(base.outcome)
}

func (x *explorer) withEndState() runner.Settings {
	settings := x.options.Settings
	settings.WantEndState = true
	return settings
}

func verdictOf(o runner.Outcome) error {
	switch o.Status {
	case runner.Passed:
		return nil
	case runner.Failed:
		return errFailsWithoutFault
	case runner.Undecided:
		return errUndecided
	}
	return errors.Join(errNoVerdict, o.Err)
}

// calibrate runs a plan at one pace, and makes optional each Wait or standing check that fails at it.
func (x *explorer) calibrate(p *plan, slowly bool) (trial, error) {
	for {
		paced, origins := p.paced(len(p.steps), slowly)
		t := x.run(paced, x.withEndState())
		at, byStep := t.failedStep()
		canBeDropped := byStep && origins[at] != nil && at.isRequiredClaim()
		if !canBeDropped {
			return t, verdictOf(t.outcome)
		}
		*p = p.changed(origins[at], func(s *step) { s.Optional = true })
	}
}

// isRequiredClaim reports whether a step asserts something, and fails a trial in which that does not hold.
func (s *step) isRequiredClaim() bool {
	return (s.Role == relaxed.Wait || s.Role == relaxed.Uphold) && !s.Optional
}

// paced returns the first count steps of a plan and then a rest, and the step that each came from.
// Slowly, each action is followed by a rest too.
func (p plan) paced(count int, slowly bool) (plan, map[*step]*step) {
	paced, origins := plan{subject: p.subject}, map[*step]*step{}
	for _, s := range p.steps[:count] {
		copied := *s
		// A fault of the scenario's own may miss its call at another pace, or in a shorter run.
		copied.Optional, copied.prompt = s.Optional || s.Role == relaxed.Act, slowly
		paced.steps, origins[&copied] = append(paced.steps, &copied), s
		if slowly && s.Role == relaxed.Act {
			paced.steps = append(paced.steps, pointers(pass(rest))...)
		}
	}
	paced.steps = append(paced.steps, pointers(pass(rest))...)
	return paced, origins
}

func sameState(a, b trial) bool {
	return a.outcome.EndState != nil && b.outcome.EndState != nil && !a.outcome.EndState.Stopped &&
		slices.EqualFunc(a.outcome.EndState.Table, b.outcome.EndState.Table, slices.Equal)
}

// withCheckpoints makes trials converge wherever the scenario has waited for
// something and is about to act again. Otherwise a deletion at its end would
// hide all that went wrong before. It also returns the fullest steady state among those places, or nil.
func (x *explorer) withCheckpoints(p plan) (_ plan, fullest *steadyState, notes []string) {
	checked, waited := plan{subject: p.subject}, false
	for n, s := range p.steps {
		// What has no line is the healing at the end, which has its own check.
		if s.Role == relaxed.Act && waited && s.Line.Line != 0 {
			quickly, _ := p.paced(n, false)
			slowly, _ := p.paced(n, true)
			quick := x.run(quickly, x.withEndState())
			slow := x.run(slowly, x.withEndState())
			fullest = fuller(fullest, steadyStateOf(p.subject, p.steps[:n], quick, slow))
			if sameState(quick, slow) {
				for _, added := range pointers(converge(quick.outcome.EndState.Table)...) {
					added.afterFaultOnly = true
					checked.steps = append(checked.steps, added)
				}
			} else {
				notes = append(notes, fmt.Sprintf("%s:%d: the state before this step depends on timing, so it is not compared", p.source.Path, s.Line.Line))
			}
		}
		checked.steps = append(checked.steps, s)
		waited = s.Role == relaxed.Wait && !s.Optional || waited && s.Role != relaxed.Act
	}
	if len(checked.steps) == len(p.steps) {
		return checked, fullest, notes
	}
	// The rests may themselves upset a scenario that counts on time, and must then stay out.
	// A fault that does nothing makes the checkpoints run.
	harmless := x.run(checked.with(&fault{arm: pass(0)}), x.options.Settings)
	if harmless.outcome.Status != runner.Passed {
		return p, fullest, []string{p.source.Location() + ": it fails if time passes between its steps, so no state before its end is compared"}
	}
	return checked, fullest, notes
}

// refuseKnownFailures names the scenarios that are meant to fail.
func refuseKnownFailures(engine Engine, scenarios []feature.Scenario) (err error) {
	for _, sc := range scenarios {
		if engine.ExpectsFailure(sc) {
			err = errors.Join(err, fmt.Errorf("%s: a known failure cannot be explored: leave it out, by its line or with --tags", sc.Location()))
		}
	}
	return err
}
