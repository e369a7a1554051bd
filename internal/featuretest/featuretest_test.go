package featuretest_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/featuretest"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/runner/scripted"
)

func TestRun(t *testing.T) {
	// Subtests that are meant to fail need a process of their own.
	if os.Getenv("FEATURETEST_INNER") != "" {
		engine := &scripted.Engine{}
		t.Cleanup(func() { t.Logf("workers: %d started, %d closed", engine.Started.Load(), engine.Closed.Load()) })
		featuretest.Suite{
			Engine: engine, Selection: scripted.Suite("pass", "fail badly", "break", "nonsense", "xfail", "assume", "shorten"),
			Settings: runner.Settings{Seed: 1}, Reporters: []runner.Reporter{report.JUnit(os.Getenv("FEATURETEST_INNER"), nil)},
		}.Run(t)
		return
	}
	for _, c := range []struct {
		scenario, says, junit string
		passes                bool
	}{
		{"pass", `(?s)1 started, 1 closed.*--- PASS: TestRun/t/pass`, `failures="0" errors="0" skipped="0"`, true},
		{"fail_badly", `t.feature:5: Given fail badly(?s:.*)seatrial run t.feature:4 --seed 1`, `failures="1"`, false},
		{"break", `could not be run: t.feature:6: the API server died`, `errors="1"`, false},
		{"nonsense", `t.feature:9: unknown step(?s:.*)0 started`, `errors="1"`, false},
		{"xfail", `known failure(?s:.*)--- SKIP: TestRun/t/xfail`, `skipped="1"`, true},
		{"assume", `not applicable(?s:.*)--- SKIP: TestRun/t/assume`, `skipped="1"`, true},
		{"shorten", `cut short(?s:.*)--- SKIP: TestRun/t/shorten`, `skipped="1"`, true},
	} {
		inner := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", "TestRun/t/"+c.scenario)
		junit := filepath.Join(t.TempDir(), "junit.xml")
		inner.Env = append(os.Environ(), "FEATURETEST_INNER="+junit)
		out, err := inner.CombinedOutput()
		g := gomega.NewWithT(t)
		g.Expect(string(out)).To(gomega.MatchRegexp(c.says))
		g.Expect(os.ReadFile(junit)).To(gomega.ContainSubstring(c.junit))
		g.Expect(err == nil).To(gomega.Equal(c.passes), c.scenario)
	}
}
