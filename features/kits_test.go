package features_test

import (
	"bytes"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/seatrial/seatrial/internal/harness/feature"
	"github.com/seatrial/seatrial/internal/harness/runner"
	"github.com/seatrial/seatrial/steps"
	"github.com/seatrial/seatrial/steps/stackit"
)

// costs are what each run of a scenario took.
type costs struct{ milliseconds, allocations, traceLines []float64 }

// BenchmarkUnusedKits runs one STACKIT scenario with that kit alone and with all
// kits. The two take turns, so that other load on the machine falls on both alike.
// Allocations and the trace's length do not depend on that load at all.
func BenchmarkUnusedKits(b *testing.B) {
	scenarios, err := feature.Parse("benchmark.feature", []byte(loadBalancerWait))
	if err != nil {
		b.Fatal(err)
	}
	alone := runner.NewPool(b.Context(), steps.NewEngine(steps.Options{Kits: []steps.Kit{stackit.Kit()}, Progress: os.Stderr}), 1)
	defer alone.Close()
	all := runner.NewPool(b.Context(), newEngine(), 1)
	defer all.Close()

	// The first run on each takes the cost of starting.
	new(costs).add(b, alone, scenarios[0])
	new(costs).add(b, all, scenarios[0])
	var ofAlone, ofAll costs
	for b.Loop() {
		ofAlone.add(b, alone, scenarios[0])
		ofAll.add(b, all, scenarios[0])
	}
	ofAlone.report(b, "one-kit")
	ofAll.report(b, "all-kits")
	b.ReportMetric(0, "ns/op")
}

func (c *costs) add(b *testing.B, pool *runner.Pool, scenario feature.Scenario) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	o := pool.Run(scenario, runner.Settings{Seed: runner.DefaultSeed}, runner.DefaultTimeout)
	runtime.ReadMemStats(&after)
	if o.Status != runner.Passed {
		b.Fatalf("%v: %+v %v", o.Status, o.Failure, o.Err)
	}
	var trace bytes.Buffer
	if _, err := o.Trace.WriteTo(&trace); err != nil {
		b.Fatal(err)
	}
	c.milliseconds = append(c.milliseconds, float64(o.Duration)/float64(time.Millisecond))
	c.allocations = append(c.allocations, float64(after.Mallocs-before.Mallocs))
	c.traceLines = append(c.traceLines, float64(bytes.Count(trace.Bytes(), []byte("\n"))))
}

// report gives the medians.
func (c *costs) report(b *testing.B, name string) {
	for unit, values := range map[string][]float64{"ms": c.milliseconds, "allocs": c.allocations, "trace-lines": c.traceLines} {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit+"/"+name)
	}
}
