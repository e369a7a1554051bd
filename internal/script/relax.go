package script

import (
	"strings"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/script/grammar"
)

// RelaxStep splits a step into lines, for an exploration. One that is not understood has none.
func (sc *Script) RelaxStep(step feature.Step) []relaxed.Line {
	a := &Args{Script: sc, Step: step}
	text := a.cutSite(a.Expand(step.Text))
	if a.Find(text) == nil {
		return nil
	}
	return a.Relax(text, step)
}

// Relax returns the lines for a step with a given text. They keep the source's own spelling, with its variables.
func (a *Args) Relax(text string, step feature.Step) []relaxed.Line {
	s := a.Find(text)
	if s.Relax != nil {
		return s.Relax(a, step)
	}
	line := relaxed.Line{Step: step}
	if s.Assert != nil {
		line.Role = relaxed.Wait
	}
	if action, prefixed := a.Raw("action"); prefixed {
		a.Find(action) // That is where a file is named.
	}
	for _, place := range []string{"FILE", "PATH"} {
		if a.Has(place) {
			line.File = a.Value(place)
		}
	}
	return []relaxed.Line{line}
}

// LeaveOut is the Relax of a step that a trial does without.
func LeaveOut(*Args, feature.Step) []relaxed.Line { return nil }

// KeepOnlyTime is the Relax of a step of which a trial keeps only the <duration> that passes.
func KeepOnlyTime(a *Args, step feature.Step) []relaxed.Line {
	return []relaxed.Line{{Step: feature.Step{Line: step.Line}, Role: relaxed.Pass, Duration: a.Duration()}}
}

// WaitOptionally is the Relax of an assertion about something that a crash may rightly lose.
func WaitOptionally(_ *Args, step feature.Step) []relaxed.Line {
	return Optional([]relaxed.Line{{Step: step, Role: relaxed.Wait}})
}

// Optional marks lines as ones that need not succeed.
func Optional(lines []relaxed.Line) []relaxed.Line {
	for n := range lines {
		lines[n].Optional = true
	}
	return lines
}

// RelaxAssertion drops the words before the step's <assertion>.
func RelaxAssertion(a *Args, step feature.Step) []relaxed.Line {
	return a.Relax(a.CutPrefix(step))
}

// CutPrefix returns a step's <assertion> as text to read, and as a step of its own.
func (a *Args) CutPrefix(step feature.Step) (string, feature.Step) {
	whole := (&Args{Script: a.Script}).cutSite(a.Expand(step.Text))
	assertion, _ := a.Raw("assertion")
	words := len(strings.Fields(strings.TrimSuffix(whole, assertion)))
	step.Text = strings.SplitN(grammar.Normalise(step.Text), " ", words+1)[words]
	return assertion, step
}
