package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
)

// longSpan looks back over the whole span at its end.
const longSpan = `Feature: Benchmark
  Scenario: A healthy cluster runs for long
    Given a ready %s cluster "demo"
    And I add 3 control plane machines to cluster "demo"
    And I add 2 worker machines to cluster "demo"
    And within 10 minutes cluster "demo" has 5 nodes
    When %d days pass
    Then the cloud has received 5 "create server" calls
`

// BenchmarkLongTrace reports the peak resident memory of the command, and of that with its control plane,
// while days pass for a cluster with 3 + 2 machines and while it writes the trace and the HTML report.
func BenchmarkLongTrace(b *testing.B) {
	for _, cloud := range []string{"STACKIT", "Linode"} {
		for _, days := range []int{7, 70} {
			b.Run(fmt.Sprintf("%s %d days", cloud, days), func(b *testing.B) {
				g, folder := gomega.NewWithT(b), b.TempDir()
				path := filepath.Join(folder, "long.feature")
				g.Expect(os.WriteFile(path, fmt.Appendf(nil, longSpan, cloud, days), 0o600)).To(gomega.Succeed())
				for b.Loop() {
					command := exec.CommandContext(b.Context(), "seatrial", "run", "--timeout", "0", "--trace", folder, "--html", filepath.Join(folder, "report.html"), path)
					own, total := peakMegabytes(b, command)
					b.ReportMetric(own, "peak-MB")
					b.ReportMetric(total, "peak-MB-with-control-plane")
				}
			})
		}
	}
}

// peakMegabytes runs a command, and samples the resident memory of its own processes, and of those with all that they start.
// The system's figure for the peak would be that of the largest process.
func peakMegabytes(b *testing.B, command *exec.Cmd) (own, total float64) {
	g, ended := gomega.NewWithT(b), make(chan error, 1)
	g.Expect(command.Start()).To(gomega.Succeed())
	go func() { ended <- command.Wait() }()
	for {
		select {
		case err := <-ended:
			g.Expect(err).NotTo(gomega.HaveOccurred())
			return own, total
		case <-time.After(250 * time.Millisecond):
			// The command runs itself again under a supervisor, and that child starts the control plane.
			levels := megabytesByLevel(b, command.Process.Pid)
			own, total = max(own, levels[0]+levels[1]), max(total, levels[0]+levels[1]+levels[2])
		}
	}
}

// megabytesByLevel returns the resident memory of a process, of its children, and of theirs.
func megabytesByLevel(b *testing.B, root int) (levels [3]float64) {
	listing, err := exec.CommandContext(b.Context(), "ps", "-A", "-o", "pid=,ppid=,rss=").Output()
	if err != nil {
		b.Fatal(err)
	}
	parents, sizes := map[int]int{}, map[int]float64{}
	for line := range strings.Lines(string(listing)) {
		var pid, parent int
		var kilobytes float64
		if _, err := fmt.Sscan(line, &pid, &parent, &kilobytes); err != nil {
			b.Fatal(err)
		}
		parents[pid], sizes[pid] = parent, kilobytes*1024/1e6
	}
	for ancestor, size := range sizes {
		for level := range levels {
			if ancestor == root {
				levels[level] += size
			}
			ancestor = parents[ancestor]
		}
	}
	return levels
}
