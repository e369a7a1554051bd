package explore

import (
	"slices"
	"sync"

	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/runner"
)

// variation is a trial that takes a scenario to its fullest steady state, and then another way than the scenario does.
// A fault must leave the end as it was. A variation changes the end, so it brings its own claims, and
// makes only those that hold for every sound operator. The invariants do the rest.
type variation struct {
	// title completes "SCENARIO, but".
	title string
	steps []*step
	// claims returns the last steps, where it takes a run to learn them. With none, there is nothing to try. It may be nil.
	claims   func(*explorer) []step
	priority priority
	// simpler are the variations that do a part of this one. If one of them fails too, that is the finding.
	simpler []*variation
	// isAboutAll marks one that is not about one kind, and so is new in each state with another makeup.
	isAboutAll bool
	from       *variations
}

// variations gathers those of one steady state.
type variations struct {
	*steadyState
	all []*variation
	// control is how the plain deletion of everything goes from there. It is run only once a variation fails.
	control func() verdict
}

// verdict is what is kept of a trial that is only compared with.
type verdict struct {
	passed bool
	cause  string
}

// vary returns the variations of a steady state, which may be nil.
func (x *explorer) vary(s *steadyState) []*variation {
	if s == nil {
		return nil
	}
	v := &variations{steadyState: s}
	v.control = sync.OnceValue(func() verdict {
		t := x.run(v.planOf(&variation{title: "all is deleted", steps: v.after(v.teardown())}), x.options.Settings)
		if t.failed() {
			return verdict{cause: t.cause()}
		}
		return verdict{passed: t.outcome.Status == runner.Passed}
	})
	restart := v.restart()
	v.restores(restart)
	v.pauses()
	v.namesakes()
	v.strangers()
	v.losses(restart)
	v.replacedLoadBalancers()
	v.credentials()
	v.watchFilter()
	v.deletionOrders()
	v.failingServers()
	v.specChanges()
	return v.all
}

// add makes a variation of the first priority.
func (v *variations) add(title string, steps []*step, simpler ...*variation) *variation {
	added := &variation{title: title, steps: steps, simpler: simpler, priority: topPriority, from: v}
	v.all = append(v.all, added)
	return added
}

// after returns the steps that reach the steady state, and then some more.
func (v *variations) after(more ...[]step) []*step {
	return slices.Concat(v.steps, pointers(pass(rest)), pointers(slices.Concat(more...)...))
}

// hindered is after, with something put before one of the scenario's steps that may rightly keep it from getting there.
func (v *variations) hindered(before int, hindrance step, more ...[]step) []*step {
	steps := append(slices.Clone(v.steps[:before]), &hindrance)
	for _, s := range v.steps[before:] {
		eased := *s
		eased.Optional = s.Optional || s.Role == relaxed.Wait
		steps = append(steps, &eased)
	}
	return slices.Concat(steps, pointers(pass(slack)), pointers(slices.Concat(more...)...))
}

// actionAt returns the index of the last action up to a step. What happens during a wait was begun by that.
func (v *variations) actionAt(index int) int {
	for index > 0 && v.steps[index].Role != relaxed.Act {
		index--
	}
	return max(index, 0)
}

// premise is an action without which a variation tests nothing.
func premise(format string, values ...any) step {
	s := act(format, values...)
	s.premise = true
	return s
}

// assumption ends a variation with no verdict unless something is so.
func assumption(format string, values ...any) step {
	return premise("assuming that "+format, values...)
}

func ifPossible(format string, values ...any) step {
	s := premise(format, values...)
	s.Optional = true
	return s
}

func (v *variations) planOf(of *variation) plan {
	return plan{subject: v.subject, steps: of.steps, variation: of.title}
}

// tryVariation returns the simplest variation that fails, if this one does.
func (x *explorer) tryVariation(v *variation) trial {
	t := x.runVariation(v)
	if !t.failed() {
		return t
	}
	for _, simpler := range v.simpler {
		if other := x.runVariation(simpler); other.failed() && other.cause() == t.cause() {
			return other
		}
	}
	return t
}

// runVariation gives a misfire for one that cannot be done, or whose failure is not its doing.
func (x *explorer) runVariation(v *variation) trial {
	p := v.from.planOf(v)
	if v.claims != nil {
		claims := v.claims(x)
		if len(claims) == 0 {
			return trial{plan: p, misfired: true}
		}
		p.steps = slices.Concat(p.steps, pointers(claims...))
	}
	t := x.run(p, x.options.Settings)
	if !t.failed() {
		return t
	}
	at, byStep := t.failedStep()
	if byStep && (at.Role == relaxed.Act || at.Line.Line != 0) {
		// An action was refused, or the scenario's own steps cannot go on as they are written.
		t.misfired = true
		return t
	}
	// A scenario may leave things so that nothing can be deleted, as with revoked credentials.
	if control := v.from.control(); !control.passed {
		t.misfired = at == nil || byStep && at.tearsDown || control.cause == t.cause()
	}
	return t
}
