package report

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// Cucumber writes the classic Cucumber JSON format. Background steps appear in
// each scenario, and a failure that is no step's appears as a failed hook.
func Cucumber(path string, rerun Rerun) runner.Reporter {
	return &file{output: output{kind: "Cucumber", path: path}, encode: func(w io.Writer, features [][]runner.Outcome) error {
		all := make([]cucumberFeature, len(features))
		for i, outcomes := range features {
			first := outcomes[0].Scenario
			all[i] = cucumberFeature{URI: first.Path, cucumberHead: cucumberHead{ID: first.Path, Keyword: "Feature", Name: first.Feature, Line: first.FeatureLine}}
			for _, o := range outcomes {
				all[i].Elements = append(all[i].Elements, newCucumberScenario(o, rerun))
			}
		}
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(all)
	}}
}

type cucumberHead struct {
	ID          string `json:"id"`
	Keyword     string `json:"keyword"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Line        int    `json:"line"`
}

type cucumberFeature struct {
	URI string `json:"uri"`
	cucumberHead
	Elements []cucumberScenario `json:"elements"`
}

type cucumberScenario struct {
	cucumberHead
	Type  string         `json:"type"`
	Tags  []cucumberTag  `json:"tags,omitempty"`
	Steps []cucumberStep `json:"steps"`
	After []cucumberRun  `json:"after,omitempty"`
}

type cucumberTag struct {
	Name string `json:"name"`
}

type cucumberStep struct {
	Keyword   string             `json:"keyword"`
	Name      string             `json:"name"`
	Line      int                `json:"line"`
	DocString *cucumberDocString `json:"doc_string,omitempty"`
	Rows      []cucumberRow      `json:"rows,omitempty"`
	cucumberRun
}

type cucumberDocString struct {
	Value string `json:"value"`
	Line  int    `json:"line"`
}

type cucumberRow struct {
	Cells []string `json:"cells"`
}

// cucumberRun is what a step and a hook have in common.
type cucumberRun struct {
	Match struct {
		Location string `json:"location"`
	} `json:"match"`
	Result struct {
		Status   string        `json:"status"`
		Duration time.Duration `json:"duration"`
		Error    string        `json:"error_message,omitempty"`
	} `json:"result"`
	Output []string `json:"output,omitempty"`
}

func newCucumberScenario(o runner.Outcome, rerun Rerun) cucumberScenario {
	sc := o.Scenario
	c := cucumberScenario{Type: "scenario", cucumberHead: cucumberHead{
		ID: fmt.Sprintf("%s;%d;%d", sc.Path, sc.Line, o.Repeat+1), Keyword: sc.Keyword, Name: title(o), Line: sc.Line,
	}}
	for _, tag := range sc.Tags {
		c.Tags = append(c.Tags, cucumberTag{tag})
	}
	for i, step := range sc.Steps {
		result := o.Steps[i]
		// Readers judge a scenario by its worst step, so one that is undecided must have a skipped step and no failed one.
		if o.Status == runner.Undecided && (result.Status == runner.Failed || i == len(sc.Steps)-1) {
			result.Status = runner.Skipped
		}
		c.Steps = append(c.Steps, newCucumberStep(sc, step, result))
	}
	c.Steps[len(c.Steps)-1].Output = o.Notes
	if o.Status == runner.Undecided {
		c.Description = o.Verdict()
	}

	var problem string
	switch {
	case o.Status == runner.Failed:
		problem = Explain(o, rerun)
	case o.Err != nil:
		problem = o.Err.Error()
	default:
		return c
	}
	var culprit *cucumberRun
	if o.Failure != nil && o.Failure.Step >= 0 {
		culprit = &c.Steps[o.Failure.Step].cucumberRun
	} else {
		c.After = make([]cucumberRun, 1)
		culprit = &c.After[0]
		culprit.Match.Location = sc.Location()
	}
	culprit.Result.Status, culprit.Result.Error = runner.Failed.String(), problem
	return c
}

func newCucumberStep(sc feature.Scenario, step feature.Step, result runner.StepResult) cucumberStep {
	c := cucumberStep{Keyword: step.Keyword + " ", Name: step.Text, Line: step.Line}
	c.Match.Location = fmt.Sprintf("%s:%d", sc.Path, step.Line)
	c.Result.Status, c.Result.Duration = result.Status.String(), result.Duration
	if step.DocString != nil {
		c.DocString = &cucumberDocString{step.DocString.Content, step.DocString.Line - 1}
	}
	for _, cells := range step.Table {
		c.Rows = append(c.Rows, cucumberRow{cells})
	}
	return c
}
