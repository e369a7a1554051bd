package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onsi/gomega"
)

// The second scenario lasts as long as any test needs, and keeps using the API server.
var slowSuite = `Feature: Slow
  Scenario: First
    Then the cloud has no servers
  Scenario: Second
    Given a STACKIT cluster "demo"
` + strings.Repeat(`    When 1 second passes
    And I pause Cluster "demo"
`, 200)

func TestARunCutShortLeavesNothingBehind(t *testing.T) {
	for _, c := range []struct {
		name  string
		cut   func(seatrial int, servers []int) error
		code  int
		junit string
	}{
		{"Ctrl-C", func(pid int, _ []int) error { return syscall.Kill(-pid, syscall.SIGINT) }, 130, `tests="2" failures="0" errors="0" skipped="1"`},
		{"SIGTERM", func(pid int, _ []int) error { return syscall.Kill(pid, syscall.SIGTERM) }, 143, `tests="2" failures="0" errors="0" skipped="1"`},
		{"SIGKILL", func(pid int, _ []int) error { return syscall.Kill(pid, syscall.SIGKILL) }, -1, `^$`},
		{"one server dies", func(_ int, servers []int) error { return syscall.Kill(servers[0], syscall.SIGKILL) }, exitHarness, `tests="2" failures="0" errors="1" skipped="0"`},
		{"the other dies", func(_ int, servers []int) error { return syscall.Kill(servers[1], syscall.SIGKILL) }, exitHarness, `tests="2" failures="0" errors="1" skipped="0"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			g, work, tmp := gomega.NewWithT(t), t.TempDir(), t.TempDir()
			g.Expect(os.WriteFile(filepath.Join(work, "slow.feature"), []byte(slowSuite), 0o600)).To(gomega.Succeed())
			cmd := exec.CommandContext(t.Context(), "seatrial", "run", "slow.feature", "--real-time", "--parallel=1", "--verbose", "--junit=junit.xml")
			cmd.Dir, cmd.Env, cmd.Stderr = work, append(os.Environ(), "TMPDIR="+tmp), t.Output()
			cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			stdout, err := cmd.StdoutPipe()
			g.Expect(err).NotTo(gomega.HaveOccurred())
			g.Expect(cmd.Start()).To(gomega.Succeed())
			g.Expect(bufio.NewReader(stdout).ReadString('\n')).To(gomega.HavePrefix("ok   slow.feature:2"))
			servers := serversIn(tmp)
			g.Expect(servers).To(gomega.HaveLen(2))

			g.Expect(c.cut(cmd.Process.Pid, servers)).To(gomega.Succeed())
			g.Expect(cmd.Wait()).NotTo(gomega.Succeed())
			g.Expect(cmd.ProcessState.ExitCode()).To(gomega.Equal(c.code))
			g.Expect(os.ReadFile(filepath.Join(work, "junit.xml"))).To(gomega.MatchRegexp(c.junit))
			g.Eventually(os.ReadDir, time.Minute).WithArguments(tmp).Should(gomega.BeEmpty())
			for _, pid := range servers {
				// ps is not everywhere. The file is empty for a zombie, and missing off Linux.
				g.Eventually(func() []byte {
					commandLine, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
					return commandLine
				}, time.Minute).Should(gomega.BeEmpty())
			}
		})
	}
}

// serversIn reads the process IDs that control planes note for their watchdogs.
func serversIn(tmp string) (pids []int) {
	files, _ := filepath.Glob(filepath.Join(tmp, "seatrial-*", "pids", "*"))
	for _, file := range files {
		if pid, err := strconv.Atoi(filepath.Base(file)); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}
