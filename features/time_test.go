package features_test

import (
	"testing"

	"github.com/seatrial/seatrial/internal/feature"
)

const loadBalancerWait = `
    Given the cloud takes 45 seconds to create load balancers
    And a STACKIT cluster "demo"
    Then for 44 seconds StackitCluster "demo" is not ready
    And within 15 seconds StackitCluster "demo" is ready
    And the endpoint of cluster "demo" is the address of its load balancer`

// BenchmarkLoadBalancerWait times one scenario in virtual time, and then once in
// real time on the same worker. An untimed first run takes the cost of starting.
func BenchmarkLoadBalancerWait(b *testing.B) {
	worker, scenario := newBench(b, newEngine(), 1), scenarioOf(b, loadBalancerWait)
	worker.run(b, scenario, false)
	for b.Loop() {
		worker.run(b, scenario, false)
	}
	virtual, inRealTime := b.Elapsed().Seconds()/float64(b.N), worker.run(b, scenario, true).Duration.Seconds()
	b.ReportMetric(inRealTime, "real-time-s")
	b.ReportMetric(inRealTime/virtual, "times-faster")
}

// BenchmarkVirtualDay brings a cluster up with 3 + 2 machines, and lets a day pass.
func BenchmarkVirtualDay(b *testing.B) {
	worker := newBench(b, newEngine(), 1)
	for _, cloud := range []string{"STACKIT", "Linode"} {
		b.Run(cloud, func(b *testing.B) {
			scenario := scenarioOf(b, `
				Given a ready `+cloud+` cluster "demo"
				And I add 3 control plane machines to cluster "demo"
				And I add 2 worker machines to cluster "demo"
				And within 10 minutes cluster "demo" has 5 nodes
				When 1 day passes`)
			worker.run(b, scenario, false)
			var day float64
			for b.Loop() {
				day += worker.run(b, scenario, false).Steps[4].Duration.Seconds()
			}
			b.ReportMetric(day/float64(b.N), "s/day")
		})
	}
}

// BenchmarkTemplatedLife times 3 + 2 machines that come up, upgrade, move and go.
func BenchmarkTemplatedLife(b *testing.B) {
	lives, err := feature.Load(feature.Selection{Paths: []string{"templates/life.feature"}})
	if err != nil {
		b.Fatal(err)
	}
	worker := newBench(b, newEngine(), 1)
	for _, life := range lives {
		b.Run(life.Name, func(b *testing.B) {
			worker.run(b, life, false)
			for b.Loop() {
				worker.run(b, life, false)
			}
		})
	}
}
