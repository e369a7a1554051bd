package batch_test

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	"github.com/seatrial/seatrial/internal/kube/batch"
)

func TestTeamsKeepToACoreEachOnlyWhileTheyFillTheMachine(t *testing.T) {
	if runtime.NumCPU() == 1 {
		t.Skip("this needs two cores")
	}
	g := gomega.NewWithT(t)
	coresOf := func(process int) (cores unix.CPUSet) {
		g.Expect(unix.SchedGetaffinity(process, &cores)).To(gomega.Succeed())
		return cores
	}
	all := coresOf(os.Getpid())
	last, disband := context.WithCancel(t.Context())
	defer disband()

	var teams [][2]int
	add := func(ctx context.Context) {
		team := [2]int{idleProcess(t), idleProcess(t)}
		teams = append(teams, team)
		batch.Team(ctx, team[:]...)
	}
	for range all.Count() - 1 {
		add(t.Context())
	}
	g.Expect(coresOf(teams[0][0])).To(gomega.Equal(all))

	add(last)
	taken := map[unix.CPUSet]bool{}
	for _, team := range teams {
		share := coresOf(team[0])
		g.Expect(share.Count()).To(gomega.Equal(1))
		g.Expect(coresOf(team[1])).To(gomega.Equal(share))
		taken[share] = true
	}
	g.Expect(taken).To(gomega.HaveLen(all.Count()))

	disband()
	g.Eventually(coresOf, "1m").WithArguments(teams[0][0]).Should(gomega.Equal(all))
}

func idleProcess(t *testing.T) int {
	g := gomega.NewWithT(t)
	child := exec.CommandContext(t.Context(), "cat")
	_, err := child.StdinPipe()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(child.Start()).To(gomega.Succeed())
	t.Cleanup(func() { _ = child.Wait() })
	return child.Process.Pid
}
