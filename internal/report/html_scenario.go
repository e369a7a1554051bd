package report

import (
	"cmp"
	"strings"

	"github.com/seatrial/seatrial/internal/runner"
)

// htmlScenario is what the page knows of an outcome without opening its trace.
// Doc strings and tables stay out: they are not masked, and may hold a Secret.
type htmlScenario struct {
	Index    int          `json:"index"`
	Title    string       `json:"title"`
	Feature  string       `json:"feature"`
	Location string       `json:"location"`
	Tags     []string     `json:"tags,omitempty"`
	Status   string       `json:"status"`
	Elapsed  float64      `json:"elapsed"`
	Seconds  float64      `json:"seconds"`
	Rerun    string       `json:"rerun"`
	Steps    []htmlStep   `json:"steps"`
	Notes    []string     `json:"notes,omitempty"`
	Failure  *htmlFailure `json:"failure,omitempty"`
	Error    string       `json:"error,omitempty"`
}

type htmlStep struct {
	Keyword string `json:"keyword"`
	Text    string `json:"text"`
	Line    int    `json:"line"`
	Status  string `json:"status"`
}

type htmlFailure struct {
	Step    int           `json:"step"`
	At      float64       `json:"at"`
	Message string        `json:"message"`
	Details []htmlSection `json:"details,omitempty"`
}

type htmlSection struct {
	Title string   `json:"title"`
	Lines []string `json:"lines"`
}

func newHTMLScenario(o runner.Outcome, rerun Rerun) htmlScenario {
	sc := o.Scenario
	h := htmlScenario{
		Index: o.Index, Title: cmp.Or(title(o), sc.Location()), Feature: sc.Feature, Location: sc.Location(), Tags: sc.Tags,
		Status: strings.ReplaceAll(o.Verdict(), " ", "-"), Elapsed: o.Elapsed.Seconds(), Seconds: o.Duration.Seconds(), Rerun: rerun.Command(o), Notes: o.Notes,
	}
	for i, step := range sc.Steps {
		h.Steps = append(h.Steps, htmlStep{step.Keyword, step.Text, step.Line, o.Steps[i].Status.String()})
	}
	if o.Err != nil {
		h.Status, h.Error = "broken", o.Err.Error()
	}
	if f := o.Failure; f != nil {
		h.Failure = &htmlFailure{Step: f.Step, At: f.At.Seconds(), Message: f.Message}
		for _, section := range f.Details {
			if len(section.Lines) > 0 {
				h.Failure.Details = append(h.Failure.Details, htmlSection(section))
			}
		}
	}
	return h
}
