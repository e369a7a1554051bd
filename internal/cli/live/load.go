package live

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

var lineSuffix = regexp.MustCompile(`:(\d+)$`)

// load returns the scenario at a place, without the steps below its line. Where
// the line belongs to several, as in an outline or a background, it takes the first.
func load(engine runner.Engine, place string) (feature.Scenario, error) {
	if place == "" {
		// Files that steps name are then relative to the current folder.
		scenarios, err := feature.Parse("prompt", []byte("Feature: Live\nScenario: Live\n* none"))
		if err != nil {
			return feature.Scenario{}, err
		}
		scenarios[0].Steps = nil
		return scenarios[0], nil
	}
	scenarios, err := runner.Load(engine, feature.Selection{Paths: []string{place}})
	if err != nil {
		return feature.Scenario{}, err
	}
	scenario := scenarios[0]
	if suffix := lineSuffix.FindStringSubmatch(place); suffix != nil {
		line, _ := strconv.Atoi(suffix[1]) // Load has read it already.
		scenario.Steps = slices.DeleteFunc(scenario.Steps, func(step feature.Step) bool { return step.Line > line })
	} else if len(scenarios) > 1 {
		return scenario, &runner.InputError{Err: fmt.Errorf("%s has %d scenarios: name a line, as in %s", place, len(scenarios), scenario.Location())}
	}
	return scenario, nil
}
