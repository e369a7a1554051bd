package hunt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/conform"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/runner"
)

// finding is a cause, with the shortest run that showed it.
type finding struct {
	cause
	outcome runner.Outcome
	witness witness
	// runs counts all that showed it.
	runs  int
	notes []string
	// static marks what the provider's files show, with no scenario.
	static bool
}

// Result is what a hunt came to.
type Result struct {
	// Trials counts those that were run. The contract's scenarios and the runs with no fault are not among them.
	Trials int

	accepted *Accepted
	// recorded is true once the findings have been written to the file of accepted ones.
	recorded      bool
	newlyAccepted int
	// findings are ranked.
	findings []*finding
	lives    []*life
	reach    *reach
	// passed says of each run that has a verdict whether it passed.
	passed map[witness]bool
	// passes are the contract's scenarios and the runs with no fault that passed, without their traces.
	passes []runner.Outcome
	// candidates counts the trials of all shards, and contractLeft the contract's scenarios that were not begun.
	candidates, contractLeft int
	gaps, unjudgedRules      []string
}

func newResult(options Options) *Result {
	return &Result{accepted: options.Accepted, reach: newReach(options.Source), passed: map[witness]bool{}}
}

// add takes in a failure, and returns its finding.
func (r *Result) add(c cause, o runner.Outcome, w witness) *finding {
	r.passed[w] = false
	f := r.find(c.name)
	if f == nil {
		f = &finding{cause: c, outcome: o, witness: w}
		r.findings = append(r.findings, f)
	} else if r.showsBetter(o, w, f) {
		f.cause, f.outcome, f.witness = c, o, w
	}
	f.runs++
	slices.SortFunc(r.findings, func(a, b *finding) int { return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.name, b.name)) })
	return f
}

// showsBetter prefers the run that an earlier hunt chose, so that a finding keeps its file, and otherwise the shorter.
func (r *Result) showsBetter(o runner.Outcome, w witness, than *finding) bool {
	if isKnown := r.accepted.hasWitness(w); isKnown != r.accepted.hasWitness(than.witness) {
		return isKnown
	}
	return length(o) < length(than.outcome)
}

// length counts the lines that a run's scenario needs, but for its tables of the world, which are cut down.
func length(o runner.Outcome) int {
	sc := o.Scenario
	sc.Steps = slices.DeleteFunc(slices.Clone(sc.Steps), comparesWorld)
	return strings.Count(explore.Gherkin(sc, ""), "\n")
}

func (r *Result) find(name string) *finding {
	for _, f := range r.findings {
		if alike(f.name, name) {
			return f
		}
	}
	return nil
}

// notePass leaves a failure standing, since a life may pass only once an invariant has been waived.
func (r *Result) notePass(w witness) {
	if _, judged := r.passed[w]; !judged {
		r.passed[w] = true
	}
}

func (r *Result) keep(o runner.Outcome) {
	o = o.WithoutSecrets()
	o.Trace = nil
	r.passes = append(r.passes, o)
}

func (r *Result) addGaps(gaps ...string) {
	for _, gap := range gaps {
		if !slices.Contains(r.gaps, gap) {
			r.gaps = append(r.gaps, gap)
		}
	}
}

func (r *Result) noteUnjudged(g *conform.Grade, why string) {
	why, _, _ = strings.Cut(why, "\n")
	rule := fmt.Sprintf("%s, for %s: ", g.Name, g.Provider.Cloud)
	if !slices.ContainsFunc(r.unjudgedRules, func(line string) bool { return strings.HasPrefix(line, rule) }) {
		r.unjudgedRules = append(r.unjudgedRules, rule+why)
	}
}

func (r *Result) aboveLine() []*finding {
	return slices.DeleteFunc(slices.Clone(r.findings), func(f *finding) bool { return !f.class.isAboveLine() })
}

// testedNothing is false for a shard that is empty only because the others have all the trials.
func (r *Result) testedNothing() bool { return r.candidates == 0 && !r.Failed() }

// Failed reports whether there is a finding above the line that has not been accepted.
func (r *Result) Failed() bool {
	return !r.recorded && slices.ContainsFunc(r.aboveLine(), func(f *finding) bool { return !r.accepted.has(f.name) })
}

// isFixed needs more than that a finding was not seen. The run that showed it must have
// passed, or, if the operator no longer makes the calls for that run, every trial of its life must have been judged.
func (r *Result) isFixed(a acceptance) bool {
	if r.find(a.Finding) != nil {
		return false
	}
	if passed, judged := r.passed[a.Witness]; judged {
		return passed
	}
	return slices.ContainsFunc(r.lives, func(l *life) bool {
		return l.name == a.Witness.Life && r.passed[witness{Life: l.name}] && len(l.waiting)+l.unjudged == 0
	})
}

// Accept writes the file of accepted findings: those above the line, and those of earlier hunts that are not known to be fixed.
func (r *Result) Accept() error {
	entries := slices.DeleteFunc(slices.Clone(r.accepted.entries), r.isFixed)
	var found []acceptance
	for _, f := range r.aboveLine() {
		found = append(found, acceptance{Finding: f.name, Witness: f.witness})
	}
	for _, a := range append(found, r.accepted.earlier...) {
		if !r.isFixed(a) && !slices.ContainsFunc(entries, func(e acceptance) bool { return alike(e.Finding, a.Finding) }) {
			entries = append(entries, a)
			r.newlyAccepted++
		}
	}
	if err := r.accepted.write(entries); err != nil {
		return fmt.Errorf("cannot write the accepted findings: %w", err)
	}
	r.recorded = true
	return nil
}
