package process

import (
	"os"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/operatorlog"
	"github.com/seatrial/seatrial/internal/profile"
)

func TestAChildIsBusyAndIsKilledTogetherWithItsOwnChildren(t *testing.T) {
	if _, err := os.Stat("/proc/self/task"); err != nil {
		t.Skip("only Linux tells whether a process is busy")
	}
	g, log := gomega.NewWithT(t), operatorlog.New()
	process, err := startChild(t.Context(), Launch{
		Profile: &profile.Profile{Program: "sh"}, Args: []string{"-c", "while :; do :; done & echo $!; wait"}, Env: map[string]string{"A": "b"}, Log: log,
	})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	var lines []string
	g.Eventually(func() []string { lines, _ = log.Take(); return lines }, time.Minute).ShouldNot(gomega.BeEmpty())
	spinner, _ := strconv.Atoi(lines[0])
	g.Expect(isBusy(process.PID())).To(gomega.BeTrue())
	g.Expect(syscall.Kill(spinner, syscall.SIGSTOP)).To(gomega.Succeed())
	g.Eventually(isBusy, time.Minute).WithArguments(process.PID()).Should(gomega.BeFalse())
	g.Expect(syscall.Kill(spinner, syscall.SIGCONT)).To(gomega.Succeed())

	process.Kill()
	g.Expect(process.Wait()).To(gomega.Equal("signal: killed"))
	g.Eventually(isBusy, time.Minute).WithArguments(spinner).Should(gomega.BeFalse())
}
