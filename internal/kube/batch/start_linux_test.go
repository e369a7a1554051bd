package batch_test

import (
	"bytes"
	"errors"
	"os/exec"
	"runtime"
	"testing"

	"github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	"github.com/seatrial/seatrial/internal/kube/batch"
)

func TestOnlyWhatIsStartedBecomesBatchWork(t *testing.T) {
	g := gomega.NewWithT(t)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before, err := unix.SchedGetAttr(0, 0)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	if before.Policy != unix.SCHED_NORMAL {
		t.Skip("a policy that the user chose is kept")
	}

	child := exec.CommandContext(t.Context(), "cat", "-", "/proc/self/timerslack_ns")
	input, err := child.StdinPipe()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	output := &bytes.Buffer{}
	child.Stdout = output
	g.Expect(batch.Start(child.Start)).To(gomega.Succeed())

	g.Expect(unix.SchedGetAttr(child.Process.Pid, 0)).To(gomega.And(
		gomega.HaveField("Policy", gomega.BeEquivalentTo(unix.SCHED_BATCH)), gomega.HaveField("Nice", before.Nice)))
	g.Expect(unix.SchedGetAttr(0, 0)).To(gomega.Equal(before))
	g.Expect(errors.Join(input.Close(), child.Wait())).To(gomega.Succeed())
	g.Expect(output.String()).To(gomega.Equal("4000000\n"))
}
