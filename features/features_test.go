package features_test

import (
	"os"
	"testing"
	"time"

	"github.com/seatrial/seatrial/features"
	"github.com/seatrial/seatrial/internal/harness/feature"
	"github.com/seatrial/seatrial/internal/harness/featuretest"
	"github.com/seatrial/seatrial/internal/harness/report"
	"github.com/seatrial/seatrial/internal/harness/runner"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/steps"
)

func newEngine() runner.Engine {
	return steps.NewEngine(steps.Options{Kits: kits.All(), Progress: os.Stderr})
}

func TestFeatures(t *testing.T) {
	featuretest.Run(t, newEngine(), feature.Selection{FS: features.FS}, report.Rerun{"bin/seatrial", "run", "--builtin"})
}

const loadBalancerWait = `Feature: Benchmark
  Scenario: The address comes after 45 seconds
    Given the cloud takes 45 seconds to create load balancers
    And a STACKIT cluster "demo"
    Then for 44 seconds StackitCluster "demo" is not ready
    And within 15 seconds StackitCluster "demo" is ready
    And the endpoint of cluster "demo" is the address of its load balancer
`

// BenchmarkLoadBalancerWait times one scenario in virtual time, and then once in
// real time on the same worker. An untimed first run takes the cost of starting.
func BenchmarkLoadBalancerWait(b *testing.B) {
	scenarios, err := feature.Parse("benchmark.feature", []byte(loadBalancerWait))
	if err != nil {
		b.Fatal(err)
	}
	pool := runner.NewPool(b.Context(), newEngine(), 1)
	defer pool.Close()
	run := func(realTime bool) time.Duration {
		o := pool.Run(scenarios[0], runner.Settings{Seed: runner.DefaultSeed, RealTime: realTime}, runner.DefaultTimeout)
		if o.Status != runner.Passed {
			b.Fatalf("%v: %+v %v", o.Status, o.Failure, o.Err)
		}
		return o.Duration
	}

	run(false)
	for b.Loop() {
		run(false)
	}
	virtual, inRealTime := b.Elapsed().Seconds()/float64(b.N), run(true).Seconds()
	b.ReportMetric(inRealTime, "real-time-s")
	b.ReportMetric(inRealTime/virtual, "times-faster")
}
