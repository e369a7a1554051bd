package runner

import (
	"regexp"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/feature"
)

// secretHider is a trace that knows the secrets of its scenario.
type secretHider interface{ HideSecrets(text string) string }

// HideSecrets returns a text without the secrets that the outcome's trace knows of.
func (o Outcome) HideSecrets(text string) string {
	if trace, ok := o.Trace.(secretHider); ok {
		return trace.HideSecrets(text)
	}
	return text
}

// WithoutSecrets returns the outcome as a reporter may see it. A feature file has the values of its Secrets
// in the clear, so the scenario in the result is for showing, and cannot be run.
func (o Outcome) WithoutSecrets() Outcome {
	o.Scenario = o.Scenario.MapText(o.HideSecrets)
	for _, step := range o.Scenario.Steps {
		withholdSecrets(step)
	}
	o.Unsaved = o.HideSecrets(o.Unsaved)
	o.Notes = slices.Clone(o.Notes)
	for i, note := range o.Notes {
		o.Notes[i] = o.HideSecrets(note)
	}
	return o
}

var (
	secretKind = regexp.MustCompile(`\bkind["']?\s*:\s*["']?Secret\b`)
	secretData = regexp.MustCompile(`\b(data|stringData)["']?\s*:`)
	secretStep = regexp.MustCompile(`(?i)\bSecrets?\b`)
)

// withholdSecrets takes the documents that give a Secret's values out of a doc string. The
// trace cannot know those of a step that was refused, only compared them, or never ran.
func withholdSecrets(step feature.Step) {
	if step.DocString == nil {
		return
	}
	const separator = "\n---\n"
	documents := strings.Split(step.DocString.Content, separator)
	for i, document := range documents {
		if secretData.MatchString(document) && (secretKind.MatchString(document) || secretStep.MatchString(step.Text)) {
			documents[i] = "[redacted]"
		}
	}
	step.DocString.Content = strings.Join(documents, separator)
}
