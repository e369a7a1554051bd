package featuretest_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/harness/featuretest"
	"github.com/seatrial/seatrial/internal/harness/internal/scripted"
)

func TestRun(t *testing.T) {
	// Subtests that are meant to fail need a process of their own.
	if os.Getenv("FEATURETEST_INNER") != "" {
		engine := &scripted.Engine{}
		t.Cleanup(func() { t.Logf("workers: %d started, %d closed", engine.Started.Load(), engine.Closed.Load()) })
		featuretest.Run(t, engine, scripted.Suite("pass", "fail badly", "break", "nonsense"), nil)
		return
	}
	for _, c := range []struct {
		scenario, says string
		passes         bool
	}{
		{"pass", `(?s)1 started, 1 closed.*--- PASS: TestRun/t/pass`, true},
		{"fail_badly", `t.feature:5: Given fail badly(?s:.*)seatrial run t.feature:4 --seed 1`, false},
		{"break", `could not be run: t.feature:6: the API server died`, false},
		{"nonsense", `t.feature:9: unknown step(?s:.*)0 started`, false},
	} {
		inner := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", "TestRun/t/"+c.scenario)
		inner.Env = append(os.Environ(), "FEATURETEST_INNER=1")
		out, err := inner.CombinedOutput()
		g := gomega.NewWithT(t)
		g.Expect(string(out)).To(gomega.MatchRegexp(c.says))
		g.Expect(err == nil).To(gomega.Equal(c.passes), c.scenario)
	}
}
