package steps_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/report"
)

func TestAnExplorationRepeatsASecretOnlyInTheStepsOfAFinding(t *testing.T) {
	g, reports := gomega.NewWithT(t), t.TempDir()
	// The second is how the first begins in base64.
	secret := regexp.MustCompile(`.*(planted|cGxhbnRl).*`)
	var printed strings.Builder
	console := report.NewExploration(&printed, report.ConsoleOptions{Verbose: true})
	summary, err := explore.Run(t.Context(), lent{toyEngine}, feature.Selection{Paths: []string{"testdata/explore/secret.feature"}},
		explore.Options{Out: t.TempDir()},
		console, report.Traces(reports), report.Cucumber(filepath.Join(reports, "cucumber.json"), nil))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(console.Conclude(summary)).To(gomega.Succeed())
	g.Expect(printed.String()).To(gomega.ContainSubstring(`with message containing "[redacted]"`))
	g.Expect(secret.FindString(printed.String())).To(gomega.BeEmpty())

	files, err := os.ReadDir(reports)
	g.Expect(len(files), err).To(gomega.BeNumerically(">", 1))
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(reports, file.Name()))
		g.Expect(secret.FindString(string(text)), err).To(gomega.BeEmpty(), file.Name())
	}

	g.Expect(summary.Causes).NotTo(gomega.BeEmpty())
	for _, cause := range summary.Causes {
		text, err := os.ReadFile(cause.First.Scenario.Path)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		heading, steps, _ := strings.Cut(string(text), "Scenario:")
		g.Expect(secret.FindString(heading)).To(gomega.BeEmpty())
		g.Expect(steps).To(gomega.ContainSubstring("planted-pass-w0rd"), "a finding must run as its trial did")
	}
}
