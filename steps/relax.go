package steps

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/script/grammar"
)

// Relax splits a sound scenario into what it does, what it waits for and the
// time it lets pass. What it says of calls is left out. It makes the engine an explore.Engine.
func (e *Engine) Relax(scenario feature.Scenario) (lines []explore.Line) {
	sc := e.dryScript(scenario)
	for _, source := range scenario.Steps {
		if theirs, _ := sc.isGodog(source); theirs {
			lines = append(lines, explore.Line{Step: source})
			continue
		}
		a := &args{script: sc, step: source}
		lines = append(lines, a.relax(a.cutSite(a.expand(source.Text)), source)...)
		_, _ = sc.bind(source) // Later steps may use what it remembers.
	}
	return lines
}

// relax reads a step as text, and keeps the source's own spelling, with its variables.
func (a *args) relax(text string, source feature.Step) []explore.Line {
	s := a.find(text)
	if s.relax != nil {
		return s.relax(a, source)
	}
	line := explore.Line{Step: source}
	if s.assert != nil {
		line.Role = explore.Wait
	}
	if action, prefixed := a.Raw("action"); prefixed {
		a.find(action) // That is where a file is named.
	}
	for _, place := range []string{"FILE", "PATH"} {
		if a.has(place) {
			line.File = a.Value(place)
		}
	}
	return []explore.Line{line}
}

func leaveOut(*args, feature.Step) []explore.Line { return nil }

func onlyItsTime(a *args, source feature.Step) []explore.Line {
	return []explore.Line{{Step: feature.Step{Line: source.Line}, Role: explore.Pass, Duration: a.duration()}}
}

// mayNeverHold is for what a crash may rightly lose.
func mayNeverHold(_ *args, source feature.Step) []explore.Line {
	return optional([]explore.Line{{Step: source, Role: explore.Wait}})
}

func optional(lines []explore.Line) []explore.Line {
	for n := range lines {
		lines[n].Optional = true
	}
	return lines
}

// relaxAssertion drops the words before the step's <assertion>.
func relaxAssertion(a *args, source feature.Step) []explore.Line {
	return a.relax(a.cutPrefix(source))
}

// cutPrefix returns a step's <assertion> as text to read, and as a step of its own.
func (a *args) cutPrefix(source feature.Step) (string, feature.Step) {
	whole := (&args{script: a.script}).cutSite(a.expand(source.Text))
	assertion, _ := a.Raw("assertion")
	words := len(strings.Fields(strings.TrimSuffix(whole, assertion)))
	source.Text = strings.SplitN(grammar.Normalise(source.Text), " ", words+1)[words]
	return assertion, source
}

// relaxStanding waits for the assertion, which a fault may delay, and then holds the rest of the trial to it.
func relaxStanding(a *args, source feature.Step) []explore.Line {
	assertion, step := a.cutPrefix(source)
	lines := a.relax(assertion, step)
	if len(lines) == 0 {
		// It counts calls, and a fault rightly brings more of them. The explorer says that it is dropped.
		return []explore.Line{{Step: step, Role: explore.Uphold, Optional: true}}
	}
	standing := lines[0]
	standing.Role = explore.Uphold
	return append(lines, standing)
}

func relaxWithin(a *args, source feature.Step) []explore.Line {
	limit := a.duration()
	lines := relaxAssertion(a, source)
	for n := range lines {
		lines[n].Duration = limit
	}
	if len(lines) == 0 {
		// It waited for a call. What follows may count on that much having happened.
		return []explore.Line{{Step: feature.Step{Line: source.Line}, Role: explore.Pass, Duration: limit}}
	}
	return lines
}

func relaxFor(a *args, source feature.Step) []explore.Line {
	time := onlyItsTime(a, source)
	return append(relaxAssertion(a, source), time...)
}

var readyWord = regexp.MustCompile(`(?i)^(an?) ready\b`)

func relaxCluster(a *args, source feature.Step) []explore.Line {
	if !a.Chose("ready") {
		return []explore.Line{{Step: source}}
	}
	wait := feature.Step{Text: fmt.Sprintf("the infrastructure of cluster %q is ready", a.Value("NAME")), Line: source.Line}
	source.Text = readyWord.ReplaceAllString(grammar.Normalise(source.Text), "$1")
	return []explore.Line{{Step: source}, {Step: wait, Role: explore.Wait, Duration: readyWithin}}
}
