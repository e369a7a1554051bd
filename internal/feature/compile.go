package feature

import (
	"slices"

	gherkin "github.com/cucumber/gherkin/go/v42"
)

// maxExpandedSize bounds what a file grows to once every scenario has its
// backgrounds and every row its copy of the outline.
const maxExpandedSize = 64 << 20

// itemSize is roughly what a step, a cell, a tag or a line of prose costs besides its text.
const itemSize = 64

// compile turns the sections into scenarios.
func (d *document) compile() []Scenario {
	var scenarios []Scenario
	var feature, scope Scenario // what the whole file inherits, and what the current rule does
	inRule := false
	d.allColumns, d.checked = columnsOf(d.sections), map[int]bool{}
	for i, s := range d.sections {
		switch s.kind {
		case gherkin.TokenTypeFeatureLine:
			feature = d.inherit(Scenario{Path: d.path, Feature: s.name, FeatureLine: s.line}, s)
			scope = feature
		case gherkin.TokenTypeRuleLine:
			scope, inRule = d.inherit(feature, s), true
			if !startsWithScenario(d.sections[i+1:]) {
				d.failf(s.line, `this rule has no scenario, so nothing tests it; add one with "Scenario:", or remove the rule`)
			}
		case gherkin.TokenTypeBackgroundLine:
			if scope = d.inherit(scope, s); !inRule {
				feature = scope
			}
		case gherkin.TokenTypeScenarioLine:
			scenarios = append(scenarios, d.scenarios(scope, s, examplesAtStart(d.sections[i+1:]))...)
		}
		if d.tooLarge() {
			d.failf(s.line, "with backgrounds and Examples rows filled in, the file grows past the limit of %d MiB; split it", maxExpandedSize>>20)
			return nil
		}
	}
	if len(scenarios) == 0 && len(d.errs) == 0 {
		d.failf(max(feature.FeatureLine, 1), `the file has no scenario; add one under "Feature:" with "Scenario:", or remove the file`)
	}
	return scenarios
}

func (d *document) tooLarge() bool { return d.expanded > maxExpandedSize }

// inherit gives a copy of sc with what the section adds.
func (d *document) inherit(sc Scenario, s *section) Scenario {
	sc.Tags = slices.Concat(sc.Tags, s.tags)
	sc.TagLines = slices.Concat(sc.TagLines, s.tagLines)
	sc.Steps = slices.Concat(sc.Steps, s.steps)
	sc.Prose = slices.Concat(sc.Prose, s.prose)
	sc.spans = append(slices.Clip(sc.spans), s.span)
	d.expanded += itemSize * (len(sc.Tags) + len(sc.Steps) + len(sc.Prose))
	return sc
}

// startsWithScenario looks past a background.
func startsWithScenario(sections []*section) bool {
	n := slices.IndexFunc(sections, func(s *section) bool { return s.kind != gherkin.TokenTypeBackgroundLine })
	return n >= 0 && sections[n].kind == gherkin.TokenTypeScenarioLine
}

func examplesAtStart(sections []*section) []*section {
	n := 0
	for n < len(sections) && sections[n].kind == gherkin.TokenTypeExamplesLine {
		n++
	}
	return sections[:n]
}

func (d *document) scenarios(scope Scenario, s *section, examples []*section) []Scenario {
	sc := d.inherit(scope, s)
	sc.Keyword, sc.Name, sc.Line = s.keyword, s.name, s.line
	d.checkUnfilled(scope.Steps, sc.Tags, "Examples do not reach a Background, so move the step into the outline")
	switch {
	case len(s.steps) == 0:
		d.failf(s.line, "this scenario has no steps; add some that start with Given, When or Then, or remove it")
	case len(examples) > 0:
		var rows []Scenario
		for _, e := range examples {
			rows = append(rows, d.expand(sc, len(scope.Steps), e)...)
		}
		return rows
	case slices.Contains(d.keywords.dialect.ScenarioOutlineKeywords(), s.keyword):
		d.failf(s.line, `this outline has no rows and would never run; add "Examples:" and a table, or make it a "Scenario:"`)
	default:
		d.checkUnfilled(s.steps, sc.Tags, `write its value, or add "Examples:" with that column`)
		return []Scenario{sc}
	}
	return nil
}
