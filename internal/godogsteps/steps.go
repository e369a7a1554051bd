package godogsteps

import (
	"context"
	"regexp"
	"strings"

	"github.com/cucumber/godog"
	"github.com/cucumber/godog/colors"
	messages "github.com/cucumber/messages/go/v34"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/script"
)

type handleKey struct{}

// HandleOf returns the scenario's handle, from the context of a godog step or hook. Any other context gives nil.
func HandleOf(ctx context.Context) *script.Handle {
	handle, _ := ctx.Value(handleKey{}).(*script.Handle)
	return handle
}

// Patterns returns the patterns that an initializer defines. godog gives them away only in its printed list.
func Patterns(initializer func(*godog.ScenarioContext)) (patterns []*regexp.Regexp) {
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

// fillIn gives godog's step its text and attachment, with the variables as they are now.
func fillIn(sc *script.Script, blank *godog.Step, step feature.Step) {
	blank.Text = sc.FillVariables(step.Text)
	switch {
	case step.DocString != nil:
		blank.Argument = &messages.PickleStepArgument{DocString: &godog.DocString{Content: sc.FillVariables(step.DocString.Content)}}
	case step.Table != nil:
		table := &godog.Table{}
		for _, cells := range step.Table {
			row := &messages.PickleTableRow{}
			for _, cell := range cells {
				row.Cells = append(row.Cells, &messages.PickleTableCell{Value: sc.FillVariables(cell)})
			}
			table.Rows = append(table.Rows, row)
		}
		blank.Argument = &messages.PickleStepArgument{DataTable: table}
	}
}
