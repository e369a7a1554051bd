package features_test

import (
	"bytes"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits/stackit"
)

// costs are what each run of a scenario took.
type costs struct{ milliseconds, allocations, traceLines []float64 }

// BenchmarkUnusedKits runs one STACKIT scenario with that kit alone and with all
// kits. The two take turns, so that other load on the machine falls on both alike.
// Allocations and the trace's length do not depend on that load at all.
func BenchmarkUnusedKits(b *testing.B) {
	scenario := scenarioOf(b, loadBalancerWait)
	alone := newBench(b, engine.New(engine.Options{Subject: kit.InProcess(stackit.Kit()), Progress: os.Stderr}), 1)
	all := newBench(b, newEngine(), 1)

	// The first run on each takes the cost of starting.
	new(costs).add(b, alone, scenario)
	new(costs).add(b, all, scenario)
	var ofAlone, ofAll costs
	for b.Loop() {
		ofAlone.add(b, alone, scenario)
		ofAll.add(b, all, scenario)
	}
	ofAlone.report(b, "one-kit")
	ofAll.report(b, "all-kits")
	b.ReportMetric(0, "ns/op")
}

func (c *costs) add(b *testing.B, worker bench, scenario feature.Scenario) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	o := worker.run(b, scenario, false)
	runtime.ReadMemStats(&after)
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
