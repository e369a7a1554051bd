package hunt

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
)

// Commands are the starts of those that run a finding's file, and the contract's static checks.
type Commands struct{ Run, Conform report.Rerun }

// Publish tells reporters that have begun of each finding and of what passed with no fault, and returns the hunt
// as people read it and the sum to end the reporters with. Only a finding that fails the hunt is reported as failed.
func (r *Result) Publish(commands Commands, reporters runner.Reporters) (h report.Hunt, sum runner.Summary, err error) {
	h = report.Hunt{Verdict: fmt.Sprintf("%d trials, %d findings", r.Trials, len(r.aboveLine())), Unreached: r.unreached(), Closing: r.closing()}
	var outcomes []runner.Outcome
	for n, f := range r.findings {
		shown := r.show(f, commands)
		shown.Index = n
		h.Findings, outcomes = append(h.Findings, shown), append(outcomes, outcomeOf(f, shown))
	}
	for _, a := range r.accepted.entries {
		if r.isFixed(a) {
			h.Fixed = append(h.Fixed, a.Finding)
		}
	}
	for n, o := range append(outcomes, r.passes...) {
		o.Index = n
		sum.Count(o)
		err = errors.Join(err, reporters.Report(o))
	}
	for _, reporter := range reporters {
		if showing, can := reporter.(report.HuntReporter); can {
			err = errors.Join(err, showing.ShowHunt(h))
		}
	}
	return h, sum, err
}

func (r *Result) show(f *finding, commands Commands) report.Finding {
	o := f.outcome.WithoutSecrets()
	shown := report.Finding{Standing: report.New, Class: f.class.String(), Sentence: f.sentence, Where: f.where, Notes: slices.Concat(f.guesses, f.notes), Runs: f.runs}
	switch {
	case !f.class.isAboveLine():
		shown.Standing = report.Minor
	case r.recorded || r.accepted.has(f.name):
		shown.Standing = report.Accepted
	}
	if f.static {
		shown.Rerun = commands.Conform.Command(o)
		// The place of one static check depends on the others, so the command runs them all.
		shown.Rerun = strings.Replace(shown.Rerun, o.Scenario.Location(), o.Scenario.Path, 1)
		return shown
	}
	shown.Rerun, shown.Scenario = commands.Run.Command(o), strings.Trim(explore.Gherkin(o.Scenario, ""), "\n")
	if o.Unsaved == "" {
		shown.Path, shown.Line = o.Scenario.Path, o.Scenario.Line
	}
	return shown
}

func outcomeOf(f *finding, shown report.Finding) runner.Outcome {
	o := f.outcome.WithoutSecrets()
	o.Notes = slices.Concat([]string{strings.TrimSpace(shown.Sentence + " " + shown.Where)}, shown.Notes, o.Notes)
	if shown.Standing != report.New {
		o.Status, o.Inconclusive = runner.Undecided, runner.KnownFailure
		o.Notes, o.Failure = append(o.Notes, o.Failure.Message), nil
	}
	return o
}

func (r *Result) unreached() []report.Unreached {
	var blocked, late, unchecked []string
	for _, l := range r.lives {
		switch {
		case l.explored:
		case l.obstacle != nil:
			blocked = append(blocked, l.name+": "+reasonOf(l.obstacle))
		default:
			late = append(late, l.name)
		}
	}
	for _, a := range r.accepted.entries {
		if r.find(a.Finding) == nil && !r.isFixed(a) {
			unchecked = append(unchecked, a.Finding)
		}
	}
	return slices.DeleteFunc([]report.Unreached{
		{Title: "lives that could not be explored", Lines: blocked},
		{Title: "lives that the hunt did not get to", Lines: late},
		{Title: "accepted findings that were neither seen nor shown to be fixed", Lines: unchecked},
		{Title: "rules of the contract", Lines: r.unjudgedRules},
		{Title: "checks", Lines: r.gaps},
		{Title: "kinds that were never reconciled", Lines: slices.Sorted(maps.Keys(r.reach.kinds))},
		{Title: "routes of the fake cloud", Lines: r.reach.routeLines()},
		{Title: "code", Lines: r.reach.code},
	}, func(u report.Unreached) bool { return len(u.Lines) == 0 })
}

// reasonOf leaves out the place of a mistake in a scenario that is in no file.
func reasonOf(obstacle error) string {
	reason, _, _ := strings.Cut(obstacle.Error(), "\n")
	if _, after, isOwn := strings.Cut(reason, ownFile+":"); isOwn {
		_, reason, _ = strings.Cut(after, " ")
	}
	return reason
}

func (r *Result) closing() []string {
	explored, waiting, known := 0, 0, 0
	for _, l := range r.lives {
		waiting += len(l.waiting)
		if l.explored {
			explored++
		}
	}
	sentences := []string{fmt.Sprintf("Lives explored: %d. Not run: %d of their trials, and %d scenarios of the contract.", explored, waiting, r.contractLeft)}
	for _, f := range r.aboveLine() {
		if r.accepted.has(f.name) {
			known++
		}
	}
	fresh := len(r.aboveLine()) - known
	switch {
	case r.recorded:
		return append(sentences, r.afterAccepting()...)
	case len(r.accepted.entries) > 0:
		sentences = append(sentences, fmt.Sprintf("New findings: %d. Accepted in %s: %d.", fresh, r.accepted.Path, known))
		if fresh > 0 {
			sentences = append(sentences, "If one is an old defect that no hunt had reached, add it with --accept.")
		}
	}
	return sentences
}

// afterAccepting says what is left to do for a gate that passes.
func (r *Result) afterAccepting() []string {
	sentences := []string{fmt.Sprintf("The findings are accepted in %s, %d of them newly. Commit that file.", r.accepted.Path, r.newlyAccepted)}
	if r.contractLeft > 0 {
		sentences = append(sentences, "The contract was not finished, so a later hunt may fail for an old defect: accept again with a larger --budget.")
	}
	for _, l := range r.lives {
		sentences = append(sentences, l.advice...)
	}
	return sentences
}
