package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/kube/controlplane"
)

const life = `Feature: Benchmark
  Scenario: A cluster comes and goes
    Given a ready STACKIT cluster "demo"
    When I delete Cluster "demo"
    Then within 5 minutes Cluster "demo" is gone
    And nothing is left in the cloud
`

func saveLife(g gomega.Gomega, folder string) string {
	path := filepath.Join(folder, "life.feature")
	g.Expect(os.WriteFile(path, []byte(life), 0o600)).To(gomega.Succeed())
	return path
}

// BenchmarkColdStart times the whole command for one scenario, in turn with the start of a bare control plane.
func BenchmarkColdStart(b *testing.B) {
	g := gomega.NewWithT(b)
	binaries, err := controlplane.Ensure(b.Context(), os.Stderr)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	path := saveLife(g, b.TempDir())
	var bare time.Duration
	for b.Loop() {
		g.Expect(exec.CommandContext(b.Context(), "seatrial", "run", path).Run()).To(gomega.Succeed())

		b.StopTimer()
		began := time.Now()
		plane, err := controlplane.Start(b.Context(), binaries, controlplane.Options{})
		g.Expect(err).NotTo(gomega.HaveOccurred())
		bare += time.Since(began)
		plane.Stop()
		b.StartTimer()
	}
	b.ReportMetric(bare.Seconds()/float64(b.N), "s/control-plane")
	b.ReportMetric(b.Elapsed().Seconds()/bare.Seconds(), "times")
}

// BenchmarkWatch times from saving a file to the end of its run.
func BenchmarkWatch(b *testing.B) {
	g, folder := gomega.NewWithT(b), b.TempDir()
	command := exec.CommandContext(b.Context(), "seatrial", "run", "--watch", saveLife(g, folder))
	output, sink, err := os.Pipe()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	command.Stdout, command.Stderr = sink, sink
	g.Expect(command.Start()).To(gomega.Succeed())
	g.Expect(sink.Close()).To(gomega.Succeed())
	lines := bufio.NewReader(output)
	awaitPass := func() {
		g.Expect(lines.ReadString('\n')).To(gomega.HavePrefix("1 passed"))
		g.Expect(lines.ReadString('\n')).To(gomega.HavePrefix("Waiting for a file"))
	}
	awaitPass()
	for b.Loop() {
		saveLife(g, folder)
		awaitPass()
	}
	g.Expect(command.Process.Signal(syscall.SIGTERM)).To(gomega.Succeed())
	g.Expect(command.Wait()).To(gomega.MatchError(gomega.ContainSubstring("143")))
}

// BenchmarkBuiltinSuite times the whole command, start-up included.
func BenchmarkBuiltinSuite(b *testing.B) {
	g := gomega.NewWithT(b)
	listed, err := exec.CommandContext(b.Context(), "seatrial", "run", "--builtin", "--list").Output()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	for b.Loop() {
		g.Expect(exec.CommandContext(b.Context(), "seatrial", "run", "--builtin").Run()).To(gomega.Succeed())
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*strings.Count(string(listed), "\n")), "s/scenario")
}
