package report_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/runner/scripted"
)

var formats = []func(string, report.Rerun) runner.Reporter{report.JUnit, report.Cucumber, report.HTML}

func runInto(t *testing.T, reporters ...runner.Reporter) error {
	_, err := runner.Run(t.Context(), &scripted.Engine{}, scripted.Suite("pass"), seven, reporters...)
	return err
}

func TestAFileThatIsNoReportIsKept(t *testing.T) {
	g, path := gomega.NewWithT(t), filepath.Join(t.TempDir(), "mine")
	for _, text := range []string{
		"kind: Mine\n", `<?xml version="1.0"?><project><testsuites/></project>`, `[{"name": "a"}]`, `{"elements": [], "keyword": ""}`,
		"<!doctype html><title>My page</title>", "# About <testsuites>\n", "\x00\x01",
	} {
		g.Expect(os.WriteFile(path, []byte(text), 0o600)).To(gomega.Succeed())
		report.Clear(path)
		for _, open := range formats {
			g.Expect(runInto(t, open(path, nil))).To(gomega.MatchError(gomega.ContainSubstring("is not a report")), text)
		}
		g.Expect(os.ReadFile(path)).To(gomega.BeEquivalentTo(text))
	}
}

func TestAReportIsReplacedOrCleared(t *testing.T) {
	g, path := gomega.NewWithT(t), filepath.Join(t.TempDir(), "report")
	for _, open := range formats {
		g.Expect(runInto(t, open(path, nil))).To(gomega.Succeed())
		g.Expect(runInto(t, open(path, nil))).To(gomega.Succeed())
		g.Expect(os.ReadFile(path)).NotTo(gomega.BeEmpty())
		report.Clear(path)
		g.Expect(os.ReadFile(path)).To(gomega.BeEmpty())
		g.Expect(runInto(t, open(os.DevNull, nil))).To(gomega.Succeed())
	}
}

func TestARefusedRunLeavesNoResult(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	path := filepath.Join(dir, "report")
	for _, open := range formats {
		g.Expect(runInto(t, open(path, nil), report.JUnit(dir, nil))).NotTo(gomega.Succeed())
		g.Expect(os.ReadFile(path)).To(gomega.BeEmpty())
	}
}

func TestATraceReplacesOnlyATrace(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	g.Expect(runInto(t, report.Traces(dir))).To(gomega.Succeed())
	g.Expect(runInto(t, report.Traces(dir))).To(gomega.Succeed())
	names, err := filepath.Glob(filepath.Join(dir, "*"))
	g.Expect(names, err).To(gomega.HaveLen(1))
	g.Expect(os.WriteFile(names[0], []byte("my notes"), 0o600)).To(gomega.Succeed())
	g.Expect(runInto(t, report.Traces(dir))).To(gomega.MatchError(gomega.ContainSubstring("would overwrite")))
	g.Expect(os.ReadFile(names[0])).To(gomega.BeEquivalentTo("my notes"))
}
