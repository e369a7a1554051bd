// Package featuretest runs feature files under go test.
package featuretest

import (
	"path"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/harness/feature"
	"github.com/seatrial/seatrial/harness/report"
	"github.com/seatrial/seatrial/harness/runner"
)

// Run makes a parallel subtest of each selected scenario, named by its file
// without the extension and then its title: TestFeatures/stackit/pause/TITLE.
// The subtests share a few workers, each started only when needed, so go test's
// -run flag picks out one scenario at the price of one control plane. A failure
// shows the rerun command.
func Run(t *testing.T, engine runner.Engine, selection feature.Selection, rerun report.Rerun) {
	t.Helper()
	scenarios, err := feature.Load(selection)
	if err != nil {
		t.Fatal(err)
	}
	// The context of t ends only after its parallel subtests have.
	pool := runner.NewPool(t.Context(), engine, runner.DefaultParallel())
	t.Cleanup(pool.Close)
	for _, sc := range scenarios {
		t.Run(strings.TrimSuffix(sc.Path, path.Ext(sc.Path))+"/"+sc.Title(), func(t *testing.T) {
			if err := runner.Check(engine, sc); err != nil {
				t.Fatal(err)
			}
			t.Parallel()
			o := pool.Run(sc, runner.Settings{Seed: runner.DefaultSeed}, runner.DefaultTimeout)
			for _, note := range o.Notes {
				t.Log(note)
			}
			switch o.Status {
			case runner.Failed:
				t.Error("\n" + report.Explain(o, rerun))
			case runner.Skipped:
				t.Error("the scenario could not be run:", o.Err)
			}
		})
	}
}
