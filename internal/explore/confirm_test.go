package explore_test

import (
	"context"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// misleading is an engine in which replay makes one trial fail.
type misleading struct{ explore.Engine }

func (m misleading) StartWorker(ctx context.Context) (runner.Worker, error) {
	w, err := m.Engine.StartWorker(ctx)
	return misleadingWorker{w}, err
}

type misleadingWorker struct{ runner.Worker }

func (w misleadingWorker) Run(ctx context.Context, sc feature.Scenario, s runner.Settings) (runner.Result, error) {
	result, err := w.Worker.Run(ctx, sc, s)
	if result.Replayed > 0 && strings.HasSuffix(sc.Name, "the operator restarts at rest") {
		result.Failure = &runner.Failure{Step: 0, Message: "a wrong answer"}
	}
	return result, err
}

func TestAFailureThatComesOnlyWithReplayIsAGapAndNoFinding(t *testing.T) {
	g, sound := gomega.NewWithT(t), flaw("")
	options := explore.Options{Settings: runner.Settings{Seed: runner.DefaultSeed}, Out: t.TempDir(), Parallel: 1, Trials: 40}
	s, err := explore.Run(t.Context(), misleading{keeperEngine(t, &sound)}, feature.Selection{Paths: []string{"testdata/keeper.feature"}}, options)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(s.Gaps).To(gomega.ContainElement(gomega.MatchRegexp("restarts at rest: it failed with replayed answers.*a wrong answer")))
	for _, c := range s.Causes {
		g.Expect(c.First.Failure.Message).NotTo(gomega.Equal("a wrong answer"))
	}
}
