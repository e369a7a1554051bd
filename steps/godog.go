package steps

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/cucumber/godog"

	"github.com/seatrial/seatrial/harness/feature"
)

// play has godog execute one scenario, which calls perform with the index of
// each step until one fails. An error means that the execution itself went wrong.
//
// godog can select no single row of an outline, so it is given a scenario of
// blank steps, which get their texts just before they run.
func play(scenario feature.Scenario, perform func(index int) error) (err error) {
	blank := "Feature: f\nScenario: s\n" + strings.Repeat("* step\n", len(scenario.Steps))
	performed, failed := 0, false
	next := func() (failure error) {
		// godog would report a bug of ours as a failed step, which is a verdict.
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("internal error at %s:%d: %v", scenario.Path, scenario.Steps[performed].Line, cause)
				failure = err
			}
			performed, failed = performed+1, failure != nil
		}()
		return perform(performed)
	}
	godog.TestSuite{
		Options: &godog.Options{
			Format: "progress", Output: io.Discard, Strict: true, NoColors: true,
			FeatureContents: []godog.Feature{{Name: scenario.Path, Contents: []byte(blank)}},
		},
		ScenarioInitializer: func(sc *godog.ScenarioContext) {
			defined := map[string]bool{}
			for _, step := range scenario.Steps {
				if !defined[step.Text] {
					defined[step.Text] = true
					sc.Step("^"+regexp.QuoteMeta(step.Text)+"$", next)
				}
			}
			sc.Before(func(ctx context.Context, pickle *godog.Scenario) (context.Context, error) {
				for i, step := range pickle.Steps {
					step.Text = scenario.Steps[i].Text
				}
				return ctx, nil
			})
		},
	}.Run()
	if err == nil && !failed && performed != len(scenario.Steps) {
		return fmt.Errorf("godog ran %d of the %d steps of %s", performed, len(scenario.Steps), scenario.Location())
	}
	return err
}
