package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/seatrial/seatrial/internal/runner"
)

// JUnit writes an XML file with a suite for each feature file and a test case
// for each run of a scenario.
func JUnit(path string, rerun Rerun) runner.Reporter {
	return &file{output: output{kind: "JUnit", path: path}, encode: func(w io.Writer, features [][]runner.Outcome) error {
		root := junitSuites{Name: "seatrial"}
		for _, outcomes := range features {
			first := outcomes[0].Scenario
			suite := junitSuite{Name: cmp.Or(first.Feature, first.Path), File: first.Path}
			taken := map[string]bool{}
			for _, o := range outcomes {
				c := newJUnitCase(o, rerun)
				// CI systems merge cases of one name, and may show the pass of the two.
				if taken[c.Name] {
					c.Name += fmt.Sprintf(" [line %d]", c.Line)
				}
				taken[c.Name] = true
				suite.Cases = append(suite.Cases, c)
				suite.count(c)
				root.count(c)
			}
			root.Suites = append(root.Suites, suite)
		}
		text, err := xml.MarshalIndent(root, "", "  ")
		if err == nil {
			_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
		}
		return err
	}}
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitTotals
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	File string `xml:"file,attr"`
	junitTotals
	Cases []junitCase `xml:"testcase"`
}

type junitTotals struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

func (t *junitTotals) count(c junitCase) {
	t.Tests++
	t.Time += c.Time
	switch {
	case c.Failure != nil:
		t.Failures++
	case c.Error != nil:
		t.Errors++
	case c.Skipped != nil:
		t.Skipped++
	}
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	ClassName string        `xml:"classname,attr"`
	File      string        `xml:"file,attr"`
	Line      int           `xml:"line,attr"`
	Time      seconds       `xml:"time,attr"`
	Failure   *junitProblem `xml:"failure"`
	Error     *junitProblem `xml:"error"`
	Skipped   *junitProblem `xml:"skipped"`
	Output    string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func newJUnitCase(o runner.Outcome, rerun Rerun) junitCase {
	sc := o.Scenario
	c := junitCase{
		Name: cmp.Or(title(o), sc.Location()), ClassName: strings.TrimSuffix(sc.Path, ".feature"), File: sc.Path, Line: sc.Line,
		Time: seconds(o.Duration), Output: strings.Join(o.Notes, "\n"),
	}
	firstLine := func(text string) string { return strings.SplitN(text, "\n", 2)[0] }
	switch {
	case o.Status == runner.Failed:
		c.Failure = &junitProblem{firstLine(o.Failure.Message), Explain(o, rerun)}
	case o.Err != nil:
		c.Error = &junitProblem{firstLine(o.Err.Error()), o.Err.Error()}
	case o.Status == runner.Undecided:
		c.Skipped = &junitProblem{o.Verdict(), c.Output}
	case o.Status == runner.Skipped:
		c.Skipped = &junitProblem{Message: "the run ended first"}
	}
	return c
}

type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}
