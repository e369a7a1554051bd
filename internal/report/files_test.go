package report_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/runner/scripted"
)

const everyOutcome = `Feature: <All> & more
@tag
Scenario: Same
  Given wait 2s
  | a |
Scenario: Same
  Given fail
  """
  ]]> </failure>
  second line
  """
  And pass
Scenario: Invariant
  Given leak
Scenario: Known
  Given xfail
Scenario: Assumed
  Given pass
  And assume
Scenario: Shortened
  Given shorten
Scenario: Broken
  Given break
Scenario: Never run
  Given pass
`

func written(t *testing.T, open func(string, report.Rerun) runner.Reporter) []byte {
	path := filepath.Join(t.TempDir(), "new folder", "report")
	synctest.Test(t, func(t *testing.T) {
		_, err := runner.Run(t.Context(), &scripted.Engine{}, scripted.File("t.feature", everyOutcome), seven, open(path, nil))
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError("t.feature:22: the API server died"))
	})
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestJUnit(t *testing.T) {
	g, text := gomega.NewWithT(t), written(t, report.JUnit)
	g.Expect(text).To(gomega.ContainSubstring(`<testsuites name="seatrial" tests="8" failures="2" errors="1" skipped="4" time="2.000">`))
	g.Expect(text).To(gomega.ContainSubstring(`<testsuite name="&lt;All&gt; &amp; more" file="t.feature" tests="8" failures="2"`))
	g.Expect(text).To(gomega.ContainSubstring(`<testcase name="Same" classname="t" file="t.feature" line="3" time="2.000"></testcase>`))

	var read struct {
		Cases []struct {
			Name     string `xml:"name,attr"`
			Children []struct {
				XMLName xml.Name
				Message string `xml:"message,attr"`
				Text    string `xml:",chardata"`
			} `xml:",any"`
		} `xml:"testsuite>testcase"`
	}
	g.Expect(xml.Unmarshal(text, &read)).To(gomega.Succeed())
	var cases []string
	for _, c := range read.Cases[1:] {
		g.Expect(c.Children).NotTo(gomega.BeEmpty())
		cases = append(cases, c.Name+"|"+c.Children[0].XMLName.Local+"|"+c.Children[0].Message)
	}
	g.Expect(cases).To(gomega.HaveExactElements(
		"Same [line 6]|failure|]]> </failure>", "Invariant|failure|a server is left",
		"Known|skipped|known failure", "Assumed|skipped|not applicable", "Shortened|skipped|cut short",
		"Broken|error|t.feature:22: the API server died", "Never run|skipped|the run ended first"))
	g.Expect(read.Cases[1].Children[0].Text).To(gomega.MatchRegexp(`(?s)t.feature:7: Given fail.*second line.*seatrial run t.feature:6 --seed 7`))
}

func TestCucumber(t *testing.T) {
	g, text := gomega.NewWithT(t), written(t, report.Cucumber)
	type run struct {
		Result struct {
			Status string
			Error  string `json:"error_message"`
		}
	}
	var read []struct {
		URI, Name string
		Elements  []json.RawMessage
	}
	g.Expect(json.Unmarshal(text, &read)).To(gomega.Succeed())
	g.Expect(read).To(gomega.HaveExactElements(gomega.And(gomega.HaveField("URI", "t.feature"), gomega.HaveField("Name", "<All> & more"))))
	g.Expect([]byte(read[0].Elements[0])).To(gomega.MatchJSON(`{
		"id": "t.feature;3;1", "keyword": "Scenario", "name": "Same", "description": "", "line": 3, "type": "scenario", "tags": [{"name": "@tag"}],
		"steps": [{"keyword": "Given ", "name": "wait 2s", "line": 4, "rows": [{"cells": ["a"]}],
			"match": {"location": "t.feature:4"}, "result": {"status": "passed", "duration": 1000000}}]}`))

	var verdicts []string
	for _, raw := range read[0].Elements {
		var element struct{ Steps, After []run }
		g.Expect(json.Unmarshal(raw, &element)).To(gomega.Succeed())
		var statuses []string
		for _, r := range append(element.Steps, element.After...) {
			statuses = append(statuses, r.Result.Status)
			g.Expect(r.Result.Error != "").To(gomega.Equal(r.Result.Status == "failed"))
		}
		verdicts = append(verdicts, strings.Join(statuses, " "))
	}
	g.Expect(verdicts).To(gomega.HaveExactElements("passed", "failed skipped", "passed failed", "skipped", "passed skipped", "skipped", "skipped failed", "skipped"))
}

func TestTraceNamesAreDistinctAndStable(t *testing.T) {
	g := gomega.NewWithT(t)
	file := &fstest.MapFile{Data: []byte("Feature: F\nScenario: S\nGiven pass")}
	alike := fstest.MapFS{"a/x y.feature": file, "a/x_y.feature": file, "b/x y.feature": file}
	names := func(opts runner.Options, paths ...string) (names []string) {
		dir := t.TempDir()
		_, err := runner.Run(t.Context(), &scripted.Engine{}, feature.Selection{FS: alike, Paths: paths}, opts, report.Traces(dir))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			g.Expect(os.ReadFile(filepath.Join(dir, entry.Name()))).To(gomega.MatchJSON(`{"format": "seatrial-trace", "line": 2, "seed": 7}`))
			names = append(names, entry.Name())
		}
		return names
	}
	all := names(runner.Options{Settings: seven.Settings, Parallel: 3, Count: 2})
	g.Expect(all).To(gomega.And(gomega.HaveLen(6), gomega.HaveEach(gomega.MatchRegexp(`^x_y-2-[0-9a-f]{12}(-run2)?\.jsonl$`))))
	g.Expect(all).To(gomega.ContainElement(names(seven, "./b")[0]))
}

func TestAReportThatCannotBeWrittenIsRefusedBeforeTheRun(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	precious := filepath.Join(dir, "mine.feature")
	g.Expect(os.WriteFile(precious, []byte("keep"), 0o600)).To(gomega.Succeed())
	for _, reporter := range []runner.Reporter{
		report.JUnit(dir, nil), report.JUnit(precious, nil), report.Cucumber(filepath.Join(precious, "r.json"), nil), report.Traces(precious),
	} {
		engine := &scripted.Engine{}
		_, err := runner.Run(t.Context(), engine, scripted.Suite("pass"), seven, reporter)
		g.Expect(errors.As(err, new(*runner.InputError))).To(gomega.BeTrue())
		g.Expect(err).To(gomega.MatchError(gomega.MatchRegexp("^cannot write .*" + filepath.Base(dir))))
		g.Expect(engine.Started.Load()).To(gomega.BeZero())
	}
	g.Expect(os.ReadFile(precious)).To(gomega.BeEquivalentTo("keep"))
}
