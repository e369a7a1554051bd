package conform

import (
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/runner"
)

// Verdict is what came of a rule. Of several, the greatest counts.
type Verdict int

// The verdicts.
const (
	NotApplicable Verdict = iota
	Passed
	CutShort
	NotRun
	Failed
)

func (v Verdict) String() string {
	return [...]string{"not applicable", "passed", "cut short", "not run", "failed"}[v]
}

type finding struct {
	Verdict
	evidence string
}

// Grade is one rule's verdict on one provider.
type Grade struct {
	Rule
	Provider *Provider
	Waived   bool
	findings []finding
	// failures are the scenarios among the findings that failed.
	failures []runner.Outcome
}

// Verdict is the worst of the findings. With none, nothing has passed.
func (g *Grade) Verdict() Verdict {
	if len(g.findings) == 0 {
		return NotRun
	}
	return slices.MaxFunc(g.findings, func(a, b finding) int { return int(a.Verdict - b.Verdict) }).Verdict
}

// Evidence returns the lines that support the verdict.
func (g *Grade) Evidence() (lines []string) {
	for _, f := range g.findings {
		if f.Verdict == g.Verdict() {
			lines = append(lines, strings.Split(f.evidence, "\n")...)
		}
	}
	return lines
}

// Breaks reports whether the grade fails the run.
func (g *Grade) Breaks(strict bool) bool {
	return g.Verdict() >= NotRun && !g.Waived && (strict || g.Level.binds())
}

// add takes in what came of one of the rule's scenarios.
func (g *Grade) add(o runner.Outcome) {
	sc := o.Scenario
	f := finding{Passed, sc.Location() + ": " + sc.Title()}
	switch o.Status {
	case runner.Skipped:
		f.Verdict = NotRun
	case runner.Failed:
		if at := o.Failure.Step; at >= 0 {
			f.evidence += "\n  " + sc.Steps[at].Keyword + " " + sc.Steps[at].Text
		}
		f.Verdict, f.evidence = Failed, f.evidence+"\n  "+strings.ReplaceAll(strings.TrimSpace(o.Failure.Message), "\n", "\n  ")
		g.failures = append(g.failures, o)
	default:
		for _, note := range o.Notes {
			f.evidence += "\n  " + note
		}
	}
	if o.Status == runner.Undecided {
		f.Verdict = undecided[o.Inconclusive]
	}
	g.findings = append(g.findings, f)
}

// undecided grades a scenario that neither passed nor failed. A known failure breaks its rule, whoever expected that.
var undecided = map[runner.Inconclusive]Verdict{runner.NotApplicable: NotApplicable, runner.CutShort: CutShort, runner.KnownFailure: Failed}
