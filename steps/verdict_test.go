package steps_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/runner"
)

// blamed returns the step that a scenario in testdata/fails must fail at: the
// one with the keyword "But", or -1 for its end.
func blamed(scenario feature.Scenario) int {
	return slices.IndexFunc(scenario.Steps, func(step feature.Step) bool { return step.Keyword == "But" })
}

// Each scenario there is named for what its failure must say.
func TestScenariosThatMustFail(t *testing.T) {
	for _, scenario := range load(t, "testdata/fails") {
		t.Run(scenario.Location(), func(t *testing.T) {
			failure := run(t, scenario, 1).Failure
			if failure == nil {
				t.Fatal("it passed")
			}
			said := strings.Join(strings.Fields(failure.Message), " ")
			if failure.Step != blamed(scenario) || !strings.Contains(said, scenario.Name) {
				t.Errorf("step %d failed with: %s\nwant step %d with: %s", failure.Step, said, blamed(scenario), scenario.Name)
			}
			if report := fmt.Sprint(failure); strings.Contains(report, toyPassword) {
				t.Errorf("the report shows a credential: %s", report)
			}
		})
	}
}

func TestScenariosThatMustPass(t *testing.T) {
	for _, scenario := range load(t, "testdata/passes") {
		t.Run(scenario.Location(), func(t *testing.T) {
			if outcome := run(t, scenario, 1); (outcome.Status == runner.Passed) == toyEngine.ExpectsFailure(scenario) || outcome.Failure != nil {
				t.Errorf("%s: %+v", scenario.Name, outcome.Failure)
			}
		})
	}
}

func TestEveryAssertionAndInvariantIsSeenToFail(t *testing.T) {
	var failing []string
	var messages string
	for _, scenario := range load(t, "testdata/fails") {
		messages += scenario.Name + "\n"
		if at := blamed(scenario); at >= 0 {
			failing = append(failing, wordingOf(scenario.Steps[at].Text))
		}
	}
	for _, wording := range assertions() {
		if !slices.Contains(failing, wording) {
			t.Errorf("no scenario fails at: %s", wording)
		}
	}
	for _, name := range invariant.Names() {
		if !strings.Contains(messages, fmt.Sprintf("the invariant %q is broken", name)) {
			t.Errorf("no scenario breaks the invariant %s", name)
		}
	}
}

func TestAFailureShowsItsEvidence(t *testing.T) {
	failure := run(t, parse(t, `
		Given the cloud fails "create load balancer" with 503
		And a STACKIT cluster "demo"
		Then within 2 minutes StackitCluster "demo" is ready`), 1).Failure
	if failure == nil || failure.At != 2*time.Minute {
		t.Fatalf("got %+v, want a failure after 2 minutes", failure)
	}
	lines := strings.Split(failure.Message, "\n")
	for _, section := range failure.Details {
		lines = append(append(lines, section.Title), section.Lines...)
	}
	report := strings.Join(lines, "\n")
	for _, want := range []string{
		`expected: StackitCluster "demo" is ready`, "actual:   Ready=False LoadBalancerError",
		`Conditions of StackitCluster "demo"`, "NetworkReady=True",
		"Last cloud calls", "create load balancer: 503", "times since 0:00:00", "Last operator errors",
	} {
		if !strings.Contains(report, want) {
			t.Errorf("%q is missing from:\n%s", want, report)
		}
	}
	if len(lines) > 24 {
		t.Errorf("it takes %d lines, which is more than a screen:\n%s", len(lines), report)
	}
}

func TestAReconcileThatHangsFailsItsScenarioOnly(t *testing.T) {
	rest := parse(t, `Given the toy "a" is told "rest"`)
	run(t, rest, 1)
	if failure := runWithin(t, parse(t, `Given the toy "a" is told "hang"`), 1, 5*time.Second).Failure; failure == nil || !strings.Contains(failure.Message, "wall time") ||
		!strings.Contains(fmt.Sprint(failure.Details), "(*toy).obey  toy_test.go:") {
		t.Errorf("got %+v, want a failure for lack of wall time, with the stack", failure)
	}
	if outcome := run(t, rest, 1); outcome.Status != runner.Passed {
		t.Errorf("the next scenario: %+v", outcome.Failure)
	}
}
