package feature

import "slices"

// MapText returns a copy of the scenario in which the title, the steps and what is attached to them have gone through a function.
func (s Scenario) MapText(change func(string) string) Scenario {
	changeAll := func(texts []string) (changed []string) {
		for _, text := range texts {
			changed = append(changed, change(text))
		}
		return changed
	}
	s.Name, s.values = change(s.Name), changeAll(s.values)
	s.Steps = slices.Clone(s.Steps)
	for i := range s.Steps {
		step := &s.Steps[i]
		step.Text, step.Table = change(step.Text), slices.Clone(step.Table)
		if step.DocString != nil {
			step.DocString = new(*step.DocString)
			step.DocString.Content = change(step.DocString.Content)
		}
		for row, cells := range step.Table {
			step.Table[row] = changeAll(cells)
		}
	}
	return s
}
