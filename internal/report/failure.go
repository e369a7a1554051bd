package report

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/seatrial/seatrial/internal/runner"
)

// On the console, so many lines of a message and of a section keep a failure
// on one screen.
const briefMessage, briefSection = 24, 12

// Explain says in full why a scenario failed, and how to run it again.
func Explain(o runner.Outcome, rerun Rerun) string { return explain(o, rerun, false) }

// Evidence is Explain for a failure on its own, with no place and no command.
func Evidence(f *runner.Failure) string { return printable(evidence(f, false)) }

func explain(o runner.Outcome, rerun Rerun, brief bool) string {
	f, sc := o.Failure, o.Scenario
	where := sc.Location() + ": the scenario as a whole"
	if f.Step >= 0 {
		step := sc.Steps[f.Step]
		where = fmt.Sprintf("%s:%d: %s %s", sc.Path, step.Line, step.Keyword, step.Text)
	}
	return printable(fmt.Sprintf("  %s\n%s  Run it again:\n    %s\n", where, evidence(f, brief), strings.ReplaceAll(rerun.Command(o), "\n", "\n    ")))
}

func evidence(f *runner.Failure, brief bool) string {
	var b strings.Builder
	write := func(text string, limit int) {
		lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
		if brief && len(lines) > limit {
			gap := fmt.Sprintf("... %d more lines, which --verbose shows", len(lines)-limit+1)
			lines = slices.Concat(lines[:limit/2-1], []string{gap}, lines[len(lines)-limit/2:])
		}
		for _, line := range lines {
			b.WriteString(strings.TrimRight("    "+line, " ") + "\n")
		}
	}
	fmt.Fprintf(&b, "  Failed at %v:\n", f.At.Round(time.Millisecond))
	write(f.Message, briefMessage)
	for _, section := range f.Details {
		if len(section.Lines) > 0 {
			fmt.Fprintf(&b, "  %s:\n", strings.TrimSuffix(section.Title, ":"))
			write(strings.Join(section.Lines, "\n"), briefSection)
		}
	}
	return b.String()
}

// printable keeps text from a scenario or a cloud reply from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// title tells the repeats of a scenario apart.
func title(o runner.Outcome) string {
	if o.Repeat == 0 {
		return o.Scenario.Title()
	}
	return fmt.Sprintf("%s [run %d]", o.Scenario.Title(), o.Repeat+1)
}
