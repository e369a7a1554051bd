package steps

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/cucumber/godog"
	"github.com/cucumber/godog/colors"
	messages "github.com/cucumber/messages/go/v34"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/feature"
)

type worldKey struct{}

// WorldOf returns the scenario's world, from the context of a godog step or hook. Any other context gives nil.
func WorldOf(ctx context.Context) *world.World {
	w, _ := ctx.Value(worldKey{}).(*world.World)
	return w
}

// godogPatterns returns the patterns that an initializer defines. godog gives them away only in its printed list.
func godogPatterns(initializer func(*godog.ScenarioContext)) (patterns []*regexp.Regexp) {
	if initializer == nil {
		return nil
	}
	var list strings.Builder
	godog.TestSuite{
		Options:             &godog.Options{Format: "progress", Output: colors.Uncolored(&list), ShowStepDefinitions: true},
		ScenarioInitializer: initializer,
	}.Run()
	for line := range strings.Lines(list.String()) {
		if end := strings.LastIndex(line, " # "); end >= 0 {
			if pattern, err := regexp.Compile(strings.TrimRight(line[:end], " ")); err == nil {
				patterns = append(patterns, pattern)
			}
		}
	}
	return patterns
}

func (c *catalogue) godogMatches(text string) (patterns []string) {
	for _, pattern := range c.godog {
		if pattern.MatchString(text) {
			patterns = append(patterns, pattern.String())
		}
	}
	return patterns
}

// isGodog reports whether a step is one of the user's godog steps, and if it is ambiguous. A step of the vocabulary never is one.
func (sc *script) isGodog(source feature.Step) (bool, error) {
	patterns := sc.engine.catalogue.godogMatches(sc.plainly(source.Text))
	if len(patterns) == 0 {
		return false, nil
	}
	a := &args{script: sc, step: source}
	text := a.cutSite(a.expand(source.Text))
	for s := range sc.engine.catalogue.each {
		if s.pattern.Match(text) != nil {
			return false, nil
		}
	}
	if len(patterns) > 1 {
		return true, fmt.Errorf("the step fits more than one godog pattern: %s", strings.Join(patterns, " and "))
	}
	return true, nil
}

// plainly fills in the variables of a text, and changes nothing else.
func (sc *script) plainly(text string) string {
	return sc.variables.Expand(text, func(value string) string { return value })
}

// describe makes godog's blank scenario look like the real one, for the user's hooks.
func describe(pickle *godog.Scenario, scenario feature.Scenario) {
	pickle.Name = scenario.Title()
	for _, tag := range scenario.Tags {
		pickle.Tags = append(pickle.Tags, &messages.PickleTag{Name: tag})
	}
	for i, step := range pickle.Steps {
		step.Text = scenario.Steps[i].Text
	}
}

// fill gives godog's step its text and attachment, with the variables as they are now.
func (sc *script) fill(step *godog.Step, source feature.Step) {
	step.Text = sc.plainly(source.Text)
	switch {
	case source.DocString != nil:
		step.Argument = &messages.PickleStepArgument{DocString: &godog.DocString{Content: sc.plainly(source.DocString.Content)}}
	case source.Table != nil:
		table := &godog.Table{}
		for _, cells := range source.Table {
			row := &messages.PickleTableRow{}
			for _, cell := range cells {
				row.Cells = append(row.Cells, &messages.PickleTableCell{Value: sc.plainly(cell)})
			}
			table.Rows = append(table.Rows, row)
		}
		step.Argument = &messages.PickleStepArgument{DataTable: table}
	}
}
