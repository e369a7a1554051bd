package steps

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/runner"
)

var stateHeader = []string{"who", "what is so"}

const factSeparator = "; "

func stateSteps() []step {
	return []step{{
		wording: `the world is:`,
		help: "Every object that the scenario has touched, with its conditions, its finalizers and the cloud resources it has, by role. " +
			"A + counts what a resource is joined to. Nothing more may exist. `seatrial explore` writes these tables.",
		example: "the world is:\n| who | what is so |\n| ConfigMap \"settings\" | exists |",
		assert: func(a *args) check {
			wanted := a.descriptions()
			return func(s *scene) error { return compareStates(wanted, s.Describe()) }
		},
	}}
}

func (a *args) descriptions() (all []world.Description) {
	a.attachmentRead = true
	if len(a.step.Table) == 0 || !slices.EqualFunc(a.step.Table[0], stateHeader, strings.EqualFold) {
		a.refuse(fmt.Errorf("this step needs a table below it, headed | %s |", strings.Join(stateHeader, " | ")))
		return nil
	}
	for _, row := range a.step.Table[1:] {
		d := world.Description{Subject: row[0]}
		for fact := range strings.SplitSeq(row[1], strings.TrimSpace(factSeparator)) {
			if fact = strings.Join(strings.Fields(fact), " "); fact != "" {
				d.Facts = append(d.Facts, fact)
			}
		}
		all = append(all, d)
	}
	return all
}

func compareStates(wanted, actual []world.Description) error {
	type claim struct{ subject, fact string }
	surplus := map[claim]int{}
	for weight, all := range map[int][]world.Description{-1: wanted, 1: actual} {
		for _, d := range all {
			for _, fact := range d.Facts {
				surplus[claim{d.Subject, fact}] += weight
			}
		}
	}
	differences := map[string][]string{}
	for c, count := range surplus {
		label := "unexpected: "
		if count < 0 {
			label = "missing:    "
		}
		for range max(count, -count) {
			differences[c.subject+"\n  "+label] = append(differences[c.subject+"\n  "+label], c.fact)
		}
	}
	if len(differences) == 0 {
		return nil
	}
	var lines []string
	for _, heading := range slices.Sorted(maps.Keys(differences)) {
		subject, label, _ := strings.Cut(heading, "\n")
		if !slices.Contains(lines, subject) {
			lines = append(lines, subject)
		}
		slices.Sort(differences[heading])
		lines = append(lines, label+strings.Join(differences[heading], factSeparator))
	}
	return errors.New(strings.Join(lines, "\n"))
}

func (s *scene) survey() *runner.Survey {
	survey := &runner.Survey{State: [][]string{stateHeader}, Watched: s.Watched(), Retains: s.Retains(), Stopped: s.OperatorStopped()}
	for _, d := range s.Describe() {
		survey.State = append(survey.State, []string{d.Subject, strings.Join(d.Facts, factSeparator)})
	}
	for _, kind := range s.Kinds() {
		if meant, err := s.kind(kind.Kind); err != nil || meant.Group != kind.Group {
			survey.Ambiguous = append(survey.Ambiguous, kind.GroupKind())
		}
	}
	return survey
}
