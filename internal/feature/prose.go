package feature

import (
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
)

// checkLastProse refuses a line of description that was meant to be more.
// Gherkin takes any line under a title that it does not know for description.
func (d *document) checkLastProse(s *section) {
	const orComment = "; if this is description, reword it or put # before it"
	k, p := d.keywords, s.prose[len(s.prose)-1]
	holdsSteps := s.kind == gherkin.TokenTypeScenarioLine || s.kind == gherkin.TokenTypeBackgroundLine
	switch title := k.nearTitle(p.Text); {
	case title != "" && strings.HasPrefix(k.respell(p.Text), title):
		d.failf(p.Line, "%s"+orComment, d.misplaced(p.Text))
	case title != "":
		d.failf(p.Line, "unknown keyword in %.60q: write %q"+orComment, p.Text, title)
	case holdsSteps && k.nearStep(p.Text) != "":
		d.failf(p.Line, "unknown keyword %q: write %q"+orComment, firstWord(p.Text), k.nearStep(p.Text))
	case holdsSteps && (strings.HasPrefix(p.Text, "|") || strings.HasPrefix(p.Text, `"""`)):
		d.failf(p.Line, "this belongs to no step: start the line above it with Given, When or Then"+orComment)
	case !holdsSteps && d.isStrayStep(s):
		d.failf(p.Line, `this step is in no scenario and would never run: put a "Scenario:" line above the steps`+orComment)
	}
}

// isStrayStep tells steps from sentences that merely start with "When".
func (d *document) isStrayStep(s *section) bool {
	n := len(s.prose)
	keyword := d.keywords.step(s.prose[n-1].Text)
	return keyword != "" && (s.kind == gherkin.TokenTypeExamplesLine ||
		slices.Contains(d.keywords.dialect.Keywords["given"], keyword) ||
		n > 1 && d.keywords.step(s.prose[n-2].Text) != "")
}

// checkFirstStep refuses a respelled keyword directly under description, where
// it may as well be a sentence that was wrapped before "and" or "when".
func (d *document) checkFirstStep(s *section, t *gherkin.Token) {
	line, keyword := t.Location.Line, strings.TrimSpace(t.Keyword)
	underProse := len(s.steps) == 0 && len(s.prose) > 0 && s.span.last == line-1
	if text := d.trimmed(line); underProse && !strings.HasPrefix(text, keyword) {
		d.failf(line, "%q may start a step or continue the description; write %q for a step, or wrap the description elsewhere", firstWord(text), keyword)
	}
}
