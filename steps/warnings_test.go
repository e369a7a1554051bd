package steps_test

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/runner"
)

// Each scenario there is named for what its warning must say.
func TestAWarningIsANoteAndFailsAStrictRun(t *testing.T) {
	strict := runner.NewPool(t.Context(), engine.New(engine.Options{Subject: kit.InProcess(append(kits.All(), toyKit())...), Strict: true}), 1)
	defer strict.Close()
	for _, scenario := range load(t, "testdata/warns") {
		t.Run(scenario.Location(), func(t *testing.T) {
			g := gomega.NewWithT(t)
			lenient := run(t, scenario, 1)
			g.Expect(lenient.Failure).To(gomega.BeNil())
			g.Expect(strings.Join(lenient.Notes, "\n")).To(gomega.ContainSubstring(scenario.Name))

			failure := strict.Run(scenario, runner.Settings{Seed: 1}, runner.DefaultTimeout).Failure
			g.Expect(failure).To(gomega.HaveField("Message", gomega.ContainSubstring(scenario.Name)))
		})
	}
}

func TestAScenarioThatDecidesNothingIsNoPass(t *testing.T) {
	known := parse(t, "* the cloud has 1 server")
	known.Tags = []string{"@known-failure"}
	unmet := parse(t, "* assuming that the cloud has 1 server\n* the cloud has 2 servers")
	g := gomega.NewWithT(t)
	g.Expect(run(t, known, 1).Inconclusive).To(gomega.Equal(runner.KnownFailure))
	g.Expect(run(t, unmet, 1).Inconclusive).To(gomega.Equal(runner.NotApplicable))
}
