package features_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// lives creates some clusters, and deletes them.
func lives(b *testing.B, clusters int) feature.Scenario {
	var steps strings.Builder
	for _, step := range []string{
		`Given a STACKIT cluster "c%d"`, `Then within 5 minutes StackitCluster "c%d" is ready`,
		`When I delete Cluster "c%d"`, `Then within 5 minutes Cluster "c%d" is gone`,
	} {
		for n := range clusters {
			fmt.Fprintf(&steps, step+"\n", n)
		}
	}
	return scenarioOf(b, steps.String()+"And nothing is left in the cloud")
}

// BenchmarkManyClusters compares one scenario with 200 clusters to one with 20.
func BenchmarkManyClusters(b *testing.B) {
	worker := newBench(b, newEngine(), 1)
	worker.run(b, lives(b, 1), false)
	for b.Loop() {
		few, many := worker.run(b, lives(b, 20), false).Duration, worker.run(b, lives(b, 200), false).Duration
		b.ReportMetric(few.Seconds(), "s/20")
		b.ReportMetric(many.Seconds(), "s/200")
		b.ReportMetric(many.Seconds()/few.Seconds(), "times")
	}
}

// BenchmarkManyScenarios runs a cluster's life 200 times and then 2,000 times, on the same two workers.
func BenchmarkManyScenarios(b *testing.B) {
	const workers = 2
	pool, life := newBench(b, newEngine(), workers), []feature.Scenario{lives(b, 1)}
	run := func(count int) float64 {
		summary, err := pool.RunAll(life, runner.Options{Settings: runner.Settings{Seed: runner.DefaultSeed}, Count: count})
		if err != nil || summary.Passed != count {
			b.Fatalf("%+v, %v", summary, err)
		}
		return summary.Duration.Seconds()
	}
	measure := func(count int) float64 {
		seconds := run(count)
		b.ReportMetric(seconds/float64(count), fmt.Sprint("s/scenario-of-", count))
		b.ReportMetric(residentMegabytes(b)/workers, fmt.Sprint("MB/worker-after-", count))
		b.ReportMetric(float64(runtime.NumGoroutine()), fmt.Sprint("goroutines-after-", count))
		return seconds
	}
	run(workers)
	for b.Loop() {
		few := measure(200)
		b.ReportMetric(measure(2000)/few, "times")
	}
}

// residentMegabytes sums the memory of this process and its children, which are the control planes.
func residentMegabytes(b *testing.B) (total float64) {
	listing, err := exec.CommandContext(b.Context(), "ps", "-A", "-o", "pid=,ppid=,rss=").Output()
	if err != nil {
		b.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		var pid, parent, kilobytes int
		if _, err := fmt.Sscan(line, &pid, &parent, &kilobytes); err == nil && (pid == os.Getpid() || parent == os.Getpid()) {
			total += float64(kilobytes) * 1024 / 1e6
		}
	}
	return total
}
