package script

import (
	"fmt"
	"strings"

	"github.com/seatrial/seatrial/internal/feature"
)

func (c *Catalogue) godogMatches(text string) (patterns []string) {
	for _, pattern := range c.godog {
		if pattern.MatchString(text) {
			patterns = append(patterns, pattern.String())
		}
	}
	return patterns
}

// IsGodog reports whether a step is one of the user's godog steps. A step of the vocabulary never is one.
// The error says that it fits several of the user's patterns.
func (sc *Script) IsGodog(step feature.Step) (bool, error) {
	patterns := sc.Vocabulary.Catalogue.godogMatches(sc.FillVariables(step.Text))
	if len(patterns) == 0 {
		return false, nil
	}
	a := &Args{Script: sc, Step: step}
	text := a.cutSite(a.Expand(step.Text))
	for s := range sc.Vocabulary.Catalogue.Each {
		if s.pattern.Match(text) != nil {
			return false, nil
		}
	}
	if len(patterns) > 1 {
		return true, fmt.Errorf("the step fits more than one godog pattern: %s", strings.Join(patterns, " and "))
	}
	return true, nil
}

// FillVariables fills in the variables of a text, and changes nothing else.
func (sc *Script) FillVariables(text string) string {
	return sc.Variables.Expand(text, func(value string) string { return value })
}
