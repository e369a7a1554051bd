package features_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
)

// Each row fails, by an assertion that quotes a credential: whole or cut short, plain or in base64.
const carelessFeature = `Feature: Careless with credentials
  Scenario Outline: <cloud>
    Given a ready <cloud> cluster "demo"
    And I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {value: "<credential>"}}
      """
    And I remember "self.data.value" of Secret "s" as "encoded"
    And I apply:
      """
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: c}
      data: {plain: "<credential>", encoded: "${encoded}", late: "` + padding + `<credential>"}
      """
    Then <assertion>

    Examples:
      | cloud   | credential             | assertion                                               |
      | STACKIT | ${SERVICE_ACCOUNT_KEY} | Secret "s" satisfies "self.data.value == '${encoded}x'" |
      | STACKIT | ${SERVICE_ACCOUNT_KEY} | ConfigMap "c" satisfies "int(self.data.plain) == 1"     |
      | Linode  | ${CLOUD_TOKEN}         | Secret "s" satisfies "self.data.value == '${CLOUD_TOKEN}'" |
      | Linode  | ${CLOUD_TOKEN}         | ConfigMap "c" satisfies "self.data.late == ''"          |

  Scenario: Both clouds, and a doc string that does not match
    Given a ready STACKIT cluster "a"
    And a ready Linode cluster "b"
    Then Secret "b-credentials" matches:
      """
      data: {apiToken: "${CLOUD_TOKEN} ${SERVICE_ACCOUNT_KEY}"}
      """

  Scenario Outline: Planted values
    Given a ready <cloud> cluster "demo"
    And I apply:
      """
      apiVersion: v1
      kind: Secret
      metadata:
        name: s
        annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"stringData":{"password":"` + plantedPassword + `"}}'}
      stringData: {password: "` + plantedPassword + `", value: "` + plantedScript + `"}
      """
    And I remember "self.data.value" of Secret "s" as "encoded"
    And I remember "string(base64.decode(self.data.password))" of Secret "s" as "password"
    And I remember "string(base64.decode(self.data.value))" of Secret "s" as "script"
    And I apply:
      """
      {apiVersion: v1, kind: ConfigMap, metadata: {name: c, annotations: {a: "${encoded}"}}, data: {script: "${script}", b: "${password}"}}
      """
    And the cloud fails "create server" with 500 saying "no ` + plantedPassword + `" once
    And I add 1 worker machine to cluster "demo" with no bootstrap data
    And I patch Machine "demo-worker-0" with:
      """
      spec: {bootstrap: {dataSecretName: s}}
      """
    And within 10 minutes the cloud has 1 server
    Then <assertion>
    And I patch Secret "s" with:
      """
      stringData: {password: ` + plantedUnused + `}
      """

    Examples:
      | cloud   | assertion                                                                      |
      | STACKIT | ConfigMap "c" satisfies "self.data.script == '${password}'"                    |
      | Linode  | ConfigMap "c" satisfies "self.metadata.annotations.a == '` + plantedPassword + `'" |
`

// These are in Secrets, and no cloud knows them. The last is in a step that never runs.
const (
	plantedPassword = "planted<&>pass-word"
	plantedScript   = `#!/bin/sh\necho the planted script says hello\n`
	plantedUnused   = "planted-but-never-stored"
)

// padding puts what follows it across the place where a message cuts a value short.
const (
	forty   = "........................................"
	padding = forty + forty + forty + forty
)

func TestNoReportHoldsASecret(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	var clouds []*fakecloud.Cloud
	all := kits.All()
	watched := *all[0].Cloud
	newFake := watched.New
	watched.New = func(c *fakecloud.Cloud) cloud.Fake {
		clouds = append(clouds, c)
		return newFake(c)
	}
	all[0].Cloud = &watched
	var console strings.Builder
	summary, err := runner.Run(t.Context(), engine.New(engine.Options{Subject: kit.InProcess(all...), Progress: os.Stderr}),
		feature.Selection{FS: fstest.MapFS{"careless.feature": {Data: []byte(carelessFeature)}}}, runner.Options{Parallel: 1},
		report.NewConsole(&console, report.ConsoleOptions{Verbose: true}), report.Traces(dir), report.HTML(filepath.Join(dir, "html"), nil),
		report.JUnit(filepath.Join(dir, "junit"), nil), report.Cucumber(filepath.Join(dir, "cucumber"), nil))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(summary.Failed).To(gomega.Equal(7))
	g.Expect(regexp.MustCompile(`(?m)^  failed +Then `).FindAllString(console.String(), -1)).To(gomega.HaveLen(7), console.String())

	reports := readReports(g, dir)
	reports["console"] = console.String()
	g.Expect(reports).To(gomega.HaveLen(4+2*7), "four reports, and each trace as a file and in the page")
	var secrets []string
	for _, c := range clouds {
		secrets = append(secrets, c.Secrets()...)
	}
	g.Expect(secrets).To(gomega.ContainElements(
		gomega.ContainSubstring("PRIVATE KEY"), gomega.HavePrefix("eyJ"), gomega.MatchRegexp(`^[0-9a-f]{64}$`)))
	secrets = append(secrets, plantedPassword, "echo the planted script says hello", plantedUnused)
	for name, text := range reports {
		// This much is the same however a format escapes the values.
		if at := strings.Index(text, "planted"); at >= 0 {
			t.Errorf("%s holds a value of a Secret: %.60s", name, text[at:])
		}
		if piece := findPiece(text, secrets); piece != "" {
			t.Errorf("%s holds %q of a credential", name, piece)
		}
	}
}

var (
	embeddedTrace = regexp.MustCompile(`id="trace-(\d+)">([^<]*)`)
	base64Run     = regexp.MustCompile(`[A-Za-z0-9+/]{20,}`)
)

func readReports(g gomega.Gomega, dir string) map[string]string {
	reports := map[string]string{}
	files, err := os.ReadDir(dir)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(dir, file.Name()))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		reports[file.Name()] = string(text)
		for _, found := range embeddedTrace.FindAllSubmatch(text, -1) {
			unzipper, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(found[2])))
			g.Expect(err).NotTo(gomega.HaveOccurred())
			trace, err := io.ReadAll(unzipper)
			g.Expect(err).NotTo(gomega.HaveOccurred())
			reports[fmt.Sprintf("trace %s of the page", found[1])] = string(trace)
		}
	}
	return reports
}

// findPiece returns 16 bytes of a secret that are in the text, or in any base64 within it.
func findPiece(text string, secrets []string) string {
	const size = 16
	haystack := []byte(text)
	for _, run := range base64Run.FindAllString(text, -1) {
		for skip := range 4 {
			haystack, _ = base64.RawStdEncoding.AppendDecode(haystack, []byte(run[skip:])) // A ragged end is no matter.
		}
	}
	pieces := map[string]bool{}
	for _, secret := range secrets {
		for i := range len(secret) - size + 1 {
			pieces[secret[i:i+size]] = true
		}
	}
	for i := range len(haystack) - size + 1 {
		if pieces[string(haystack[i:i+size])] {
			return string(haystack[i : i+size])
		}
	}
	return ""
}
