package steps_test

import "github.com/seatrial/seatrial/steps/vocabulary"

// wordingOf returns the wording of the step that a text is, or "".
func wordingOf(text string) string {
	if found, err := toyEngine.Vocabulary.Catalogue.DefinitionOf(text); err == nil {
		return found.Wording
	}
	return ""
}

// assertions returns the wording of each assertion, the kits' own aside.
func assertions() (wordings []string) {
	for _, topic := range vocabulary.Topics() {
		for _, step := range topic.Steps {
			if step.Assert != nil {
				wordings = append(wordings, step.Wording)
			}
		}
	}
	return wordings
}

// examples returns the example of each wording.
func examples() map[string]string {
	byWording := map[string]string{}
	for step := range toyEngine.Vocabulary.Catalogue.Each {
		byWording[step.Wording] = step.Example
	}
	return byWording
}
