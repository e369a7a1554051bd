package hunt

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/conform"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// contractLife stands where a life's name would, for what the contract shows.
const contractLife = "the contract"

// clause is a scenario of the contract, and the rule that it judges.
type clause struct {
	feature.Scenario
	grade *conform.Grade
}

// newClause holds the scenarios about pausing to the invariant paused, which the contract waives.
// A write during a pause then fails them as it does a trial, and the two are one finding.
func newClause(sc feature.Scenario, g *conform.Grade) clause {
	if strings.HasPrefix(g.Name, "pause-") {
		sc.Tags = slices.DeleteFunc(slices.Clone(sc.Tags), func(tag string) bool { return tag == "@allow-paused" })
	}
	return clause{sc, g}
}

// beginContract takes in the static checks, and returns this shard's scenarios.
func (h *hunter) beginContract() (clauses []clause) {
	plan := h.options.Contract
	if plan == nil {
		return nil
	}
	for _, g := range plan.Grades {
		switch w := (witness{contractLife, g.Provider.Cloud + ": " + g.Name}); g.Verdict() {
		case conform.Failed:
			evidence := strings.Join(g.Evidence(), "; ")
			c := brokenRule(g, evidence)
			h.result.add(c, staticFailure(g, evidence), w).static = true
		case conform.Passed, conform.NotApplicable:
			h.result.notePass(w)
		}
	}
	for _, sc := range h.options.Shard.Of(plan.Scenarios) {
		at := slices.IndexFunc(plan.Grades, func(g *conform.Grade) bool {
			return slices.Contains(sc.Tags, "@rule-"+g.Name) && strings.EqualFold(path.Dir(sc.Path), g.Provider.Cloud)
		})
		if mistakes := h.engine.Check(sc); len(mistakes) > 0 {
			h.result.noteUnjudged(plan.Grades[at], mistakes[0].Error())
		} else {
			clauses = append(clauses, newClause(sc, plan.Grades[at]))
		}
	}
	return clauses
}

// staticFailure gives a static check the form that reports take, at the place where "seatrial conform" finds it.
func staticFailure(g *conform.Grade, evidence string) runner.Outcome {
	sc := feature.Scenario{
		Path: strings.ToLower(g.Provider.Cloud) + "/static", Line: 1, Keyword: "Scenario", Feature: "Static checks", Name: g.Name,
		Steps: []feature.Step{{Keyword: "Then", Text: g.Says, Line: 1}},
	}
	o := runner.NotRun(sc, runner.Settings{Seed: runner.DefaultSeed})
	o.Status, o.Steps[0].Status, o.Failure = runner.Failed, runner.Failed, &runner.Failure{Message: evidence, ByStep: true}
	return o
}

func (h *hunter) runClause(c clause) {
	o := (&watchedPool{hunter: h}).Run(c.Scenario, h.options.Settings, h.options.Timeout)
	w := witness{contractLife, c.grade.Provider.Cloud + ": " + c.grade.Name + ": " + c.Title()}
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case o.Status == runner.Passed:
		h.result.notePass(w)
		h.result.keep(o)
	case o.Status != runner.Failed:
	case lackedByFake(o) != "":
		h.result.noteUnjudged(c.grade, lackedByFake(o))
	case !o.Failure.ByStep && o.Failure.Step >= 0:
		// A broken invariant, a missing permission or the like ends every scenario that meets it, whatever its rule.
		h.result.add(diagnose(o), o, w)
	case o.Failure.ByStep && onlyPrepares(c.Steps, o.Failure.Step):
		h.result.noteUnjudged(c.grade, "its scenario cannot be set up: "+whyNotUp(o))
	default:
		broken := brokenRule(c.grade, whatFailed(o))
		broken.guesses = guessesIn(entriesOf(o))
		// A trial that meets the same refusal, leak or duplicate shows the same defect.
		if found := diagnose(o); found.class < other && found.where != "" && broken.class == breach {
			broken.class, broken.name, broken.where = found.class, found.name, found.where
		}
		h.result.add(broken, o, w)
	}
}

// onlyPrepares reports whether a step is a Given, or goes on from one.
func onlyPrepares(steps []feature.Step, at int) bool {
	for _, s := range slices.Backward(steps[:at+1]) {
		if s.Keyword != "And" && s.Keyword != "But" {
			return s.Keyword == "Given"
		}
	}
	return false
}

func brokenRule(g *conform.Grade, evidence string) cause {
	c := cause{
		class:    breach,
		name:     fmt.Sprintf("the contract's rule %s is broken for %s", g.Name, g.Provider.Cloud),
		sentence: fmt.Sprintf("The %s provider breaks the rule %s (%s), \"%s\": %s.", g.Provider.Cloud, g.Name, g.Level, g.Says, evidence),
	}
	switch {
	case g.Level == "MAY":
		c.class = optional
	case strings.Contains(g.Name, "condition"):
		c.class = conditions
	}
	return c
}
