package steps

// WordingOf returns the wording of the step that a text is, or "".
func WordingOf(e *Engine, text string) string {
	if found, err := e.catalogue.find(text); err == nil {
		return found.step.wording
	}
	return ""
}

// Assertions returns the wording of each assertion, the kits' own aside.
func Assertions() (wordings []string) {
	for _, t := range newCatalogue(nil) {
		for _, s := range t.steps {
			if s.assert != nil {
				wordings = append(wordings, s.wording)
			}
		}
	}
	return wordings
}

// Samples returns the example of each wording.
func Samples(e *Engine) map[string]string {
	examples := map[string]string{}
	for s := range e.catalogue.each {
		examples[s.wording] = s.example
	}
	return examples
}
