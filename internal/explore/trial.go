package explore

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/runner"
)

var errNoVerdict = errors.New("a trial could not be run")

// trial is a plan, and what came of running it.
type trial struct {
	plan
	outcome runner.Outcome
	// misfired means that a fault could not be set or did not fire, so nothing was tested.
	misfired bool
	// repeated means that it has failed in two runs.
	repeated bool
}

// failedStep returns the step that the trial failed at, if any, and whether that step itself failed.
func (t trial) failedStep() (*step, bool) {
	if failure := t.outcome.Failure; failure != nil && failure.Step >= 0 {
		return t.active()[failure.Step], failure.ByStep
	}
	return nil, false
}

// run runs a plan. An action that comes too early for it is made to wait for
// what it needs, and the plan is run again.
func (x *explorer) run(p plan, settings runner.Settings) trial {
	settings.Unconfirmed = p.isTrial()
	for {
		sc := p.scenario()
		if p.isTrial() && len(x.engine.Check(sc)) > 0 {
			// A fault is about a kind whose CRD the scenario has yet to apply, or a variation asks what this cloud cannot do.
			return trial{plan: p, misfired: true}
		}
		t := trial{plan: p, outcome: x.pool.Run(sc, settings, x.options.Timeout)}
		switch at, byStep := t.failedStep(); {
		case byStep && (at.arms || at.premise), t.outcome.Status == runner.Undecided && p.isTrial():
			t.misfired = true
		case byStep && at.Role == relaxed.Act && !at.Optional:
			p = p.changed(at, func(s *step) { s.Optional = true })
			continue
		}
		return t
	}
}

func (t trial) failed() bool { return !t.misfired && t.outcome.Status == runner.Failed }

// shrink returns a trial that fails for the same cause, with no fault that it can do without.
func (x *explorer) shrink(t trial) trial {
	// The last fault always stays: it was added to a trial that had passed.
	for _, f := range t.faults[:len(t.faults)-1] {
		fewer := x.run(t.without(f), x.options.Settings)
		if fewer.failed() && fewer.cause() == t.cause() {
			t = fewer
		}
	}
	return t
}

// particulars are the words that differ between two failures of one cause: IDs, addresses, counts and times.
var particulars = regexp.MustCompile(`[\w.:-]*\d[\w.:-]*`)

// cause is the same text for failures that went wrong in the same way.
func (t trial) cause() string {
	// The message about a standing check names the step during which it broke, and that makes no new cause.
	if at, byStep := t.failedStep(); byStep && at.Role == relaxed.Uphold {
		return at.text()
	}
	failure := t.outcome.Failure
	lines := strings.Split(particulars.ReplaceAllString(failure.Message, "#"), "\n")
	slices.Sort(lines)
	if at, byStep := t.failedStep(); byStep {
		lines = append(lines, at.Text)
	}
	return strings.Join(slices.Compact(lines), "\n")
}
