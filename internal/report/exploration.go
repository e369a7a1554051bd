package report

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/runner"
)

// Exploration is the Console of an exploration. It prints one failure of each cause, at the end.
type Exploration struct {
	out    io.Writer
	opts   ConsoleOptions
	status *status
	screen screen
}

// NewExploration reports to out.
func NewExploration(out io.Writer, opts ConsoleOptions) *Exploration {
	return &Exploration{out: out, opts: opts, status: newStatus(opts.Progress), screen: screenOf(out)}
}

// Progress is as for a Console.
func (e *Exploration) Progress() io.Writer { return e.status }

// Follow returns what to use as the Progress of these options.
func (e *Exploration) Follow(options explore.Options) func(explore.Summary) {
	return func(s explore.Summary) { e.status.show(progressLine(s, options)) }
}

func progressLine(s explore.Summary, options explore.Options) string {
	planned := s.Trials + s.Left
	if options.Trials > 0 {
		planned = min(planned, options.Trials)
	}
	each := s.Duration / time.Duration(max(s.Trials+s.Misfired, 1))
	left := each * time.Duration(planned-s.Trials)
	if options.Budget > 0 {
		left = min(left, max(options.Budget-s.Duration, 0))
	}
	return fmt.Sprintf("%d of %d trials, %d failed, %.1f a second, %v left", s.Trials, planned, s.Failures, 1/each.Seconds(), left.Round(time.Second))
}

// Begin implements runner.Reporter.
func (e *Exploration) Begin(int) error {
	e.status.show("running with no fault")
	e.status.start(0)
	return nil
}

// Report implements runner.Reporter.
func (e *Exploration) Report(o runner.Outcome) error {
	if !e.opts.Verbose {
		return nil
	}
	return e.status.interrupt(e.out, e.screen.show(fmt.Sprintf("%s %s\n", o.Verdict(), o.Scenario.Title())))
}

// End implements runner.Reporter.
func (e *Exploration) End(runner.Summary) error {
	e.status.stop()
	return nil
}

// Conclude prints the findings. Its last line reads "N trials, M failures".
func (e *Exploration) Conclude(s explore.Summary) error {
	var b, annotations strings.Builder
	for _, o := range s.Unfit {
		annotations.WriteString(e.screen.annotate(o))
		fmt.Fprintf(&b, "FAIL %s: %s\n  It fails with no fault, so it was not explored.\n%s\n",
			o.Scenario.Location(), o.Scenario.Title(), explain(o, e.opts.Rerun, !e.opts.Verbose))
	}
	for _, cause := range s.Causes {
		o := cause.First
		annotations.WriteString(e.screen.annotate(o))
		fmt.Fprintf(&b, "FAIL %s\n", o.Scenario.Title())
		if cause.Failures > 1 {
			fmt.Fprintf(&b, "  The first of %d trials that fail in this way.\n", cause.Failures)
		}
		b.WriteString(explain(o, e.opts.Rerun, !e.opts.Verbose) + "\n")
	}
	for _, gap := range s.Gaps {
		fmt.Fprintf(&b, "Not tested: %s\n", gap)
	}
	for _, note := range s.Notes {
		fmt.Fprintf(&b, "Note: %s\n", note)
	}
	fmt.Fprintf(&b, "Skipped %d trials that cannot differ or do not apply", s.Skipped)
	if s.Misfired > 0 {
		fmt.Fprintf(&b, ", and %d whose fault did not fire", s.Misfired)
	}
	if s.Left > 0 {
		fmt.Fprintf(&b, ". At least %d more were not run", s.Left)
	}
	fmt.Fprintf(&b, ". The trials took %.1fs.\n", s.Duration.Seconds())
	_, err := fmt.Fprintf(e.out, "%s%s%d trials, %d failures\n", e.screen.show(b.String()), annotations.String(), s.Trials, s.Failures)
	return err
}
