package features_test

import (
	"testing"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// bench is a pool of workers on which every scenario must pass.
type bench struct{ *runner.Pool }

func newBench(b *testing.B, engine runner.Engine, workers int) bench {
	pool := runner.NewPool(b.Context(), engine, workers)
	b.Cleanup(pool.Close)
	return bench{pool}
}

func (p bench) run(b *testing.B, scenario feature.Scenario, realTime bool) runner.Outcome {
	b.Helper()
	o := p.Run(scenario, runner.Settings{Seed: runner.DefaultSeed, RealTime: realTime}, runner.DefaultTimeout)
	if o.Status != runner.Passed {
		b.Fatalf("%v: %+v %v", o.Status, o.Failure, o.Err)
	}
	return o
}

func scenarioOf(b *testing.B, steps string) feature.Scenario {
	b.Helper()
	scenarios, err := feature.Parse("benchmark.feature", []byte("Feature: Benchmark\nScenario: Benchmark\n"+steps))
	if err != nil {
		b.Fatal(err)
	}
	return scenarios[0]
}
