// Package featuretest runs feature files under go test.
package featuretest

import (
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
)

// Suite is scenarios to run under go test.
type Suite struct {
	Engine    runner.Engine
	Selection feature.Selection
	Settings  runner.Settings
	// Rerun is the command that a failure shows.
	Rerun report.Rerun
	// Reporters are told of the scenarios that go test runs. Unset means none.
	Reporters []runner.Reporter
}

// Run runs a Suite with the default seed and no reporters. It is for Seatrial's own features, where
// a failure that comes only with replayed answers is a bug to be mended, so none is run again.
func Run(t *testing.T, engine runner.Engine, selection feature.Selection, rerun report.Rerun) {
	t.Helper()
	Suite{Engine: engine, Selection: selection, Settings: runner.Settings{Seed: runner.DefaultSeed, Unconfirmed: true}, Rerun: rerun}.Run(t)
}

// Run makes a parallel subtest of each selected scenario, named by its file
// without the extension and then its title: TestFeatures/stackit/pause/TITLE.
// The subtests share a few workers, each started only when needed, so go test's
// -run flag picks out one scenario at the price of one control plane.
func (s Suite) Run(t *testing.T) {
	t.Helper()
	scenarios, err := feature.Load(s.Selection)
	if err != nil {
		t.Fatal(err)
	}
	// The context of t ends only after its parallel subtests have.
	pool := runner.NewPool(t.Context(), s.Engine, runner.DefaultParallel())
	t.Cleanup(pool.Close)
	reports, planned := &reports{}, 0
	for _, sc := range scenarios {
		t.Run(strings.TrimSuffix(sc.Path, path.Ext(sc.Path))+"/"+sc.Title(), func(t *testing.T) {
			index := planned
			planned++
			t.Parallel()
			o := s.run(pool, sc).WithoutSecrets()
			o.Index = index
			reports.add(t, o)
			s.judge(t, o)
		})
	}
	// The subtests that -run chose are waiting for this function to return.
	reports.begin(t, s.Reporters, planned)
}

// run gives an outcome to a scenario with a mistake too, or the reports would show only the sound ones, and pass.
func (s Suite) run(pool *runner.Pool, sc feature.Scenario) runner.Outcome {
	if err := runner.Check(s.Engine, sc); err != nil {
		o := runner.NotRun(sc, s.Settings)
		o.Err = err
		return o
	}
	return pool.Run(sc, s.Settings, runner.DefaultTimeout)
}

func (s Suite) judge(t *testing.T, o runner.Outcome) {
	t.Helper()
	for _, note := range o.Notes {
		t.Log(note)
	}
	switch o.Status {
	case runner.Failed:
		t.Error("\n" + report.Explain(o, s.Rerun))
	case runner.Undecided:
		t.Skip(o.Verdict())
	case runner.Skipped:
		t.Error("the scenario could not be run:", o.Err)
	}
}

// reports passes the outcomes of parallel subtests to reporters, one at a time.
type reports struct {
	mu        sync.Mutex
	reporters []runner.Reporter
	summary   runner.Summary
}

func (r *reports) begin(t *testing.T, reporters []runner.Reporter, planned int) {
	began := time.Now()
	for _, reporter := range reporters {
		if err := reporter.Begin(planned); err != nil {
			t.Error(err)
			continue
		}
		r.reporters = append(r.reporters, reporter)
		t.Cleanup(func() {
			r.summary.Duration = time.Since(began)
			if err := reporter.End(r.summary); err != nil {
				t.Error(err)
			}
		})
	}
}

func (r *reports) add(t *testing.T, o runner.Outcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.summary.Count(o)
	for _, reporter := range r.reporters {
		if err := reporter.Report(o); err != nil {
			t.Error(err)
		}
	}
}
