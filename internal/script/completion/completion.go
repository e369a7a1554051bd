package completion

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/grammar"
)

// Point is the place in a scenario where a step is being written.
type Point struct {
	// Script has read the steps before it.
	Script *script.Script
	// Scene is the world that those steps have left. It is nil in an editor, where only their text is known.
	Scene *script.Scene
}

// Offer is a way to go on.
type Offer struct {
	// Text is all that was typed, with more after it.
	Text string
	// Step is the only one that the text can become. It is nil if there are several, and for a field or a variable.
	Step *script.Definition
	// Detail gives the type of a field.
	Detail string
}

const (
	// longestTyped bounds the work on one line.
	longestTyped = 1024
	// mostEndings is how many ways to finish a step are tried before a word counts as leading nowhere.
	mostEndings = 60
)

// Step returns the ways to carry a step on to the end of its next word, sorted. After is what follows the cursor on the line.
func (p Point) Step(typed, after string) []Offer {
	if len(typed)+len(after) > longestTyped {
		return nil
	}
	if offers := p.variables(typed); offers != nil {
		return offers
	}
	if offers := p.celFields(typed, after); offers != nil {
		return offers
	}
	known, offers := p.known(), map[string]Offer{}
	for _, f := range p.forms() {
		for _, text := range grammar.Complete(f.wording, typed, known.suggest(f.wording)) {
			if earlier, offered := offers[text]; offered && earlier.Step != f.step {
				offers[text] = Offer{Text: text}
			} else if !offered && p.canFinish(f.wording, text, known) {
				offers[text] = Offer{Text: text, Step: f.step}
			}
		}
	}
	return slices.SortedFunc(maps.Values(offers), func(a, b Offer) int { return strings.Compare(a.Text, b.Text) })
}

// Examples returns the first line of the example of each step that is possible here, and in which each typed word begins a word.
func (p Point) Examples(typed string) (offers []Offer) {
	known := p.known()
	for step := range p.Script.Vocabulary.Catalogue.Each {
		example, _, _ := strings.Cut(step.Example, "\n")
		lacks := func(word string) bool { return !strings.Contains(" "+strings.ToLower(example), " "+word) }
		if slices.ContainsFunc(strings.Fields(strings.ToLower(typed)), lacks) {
			continue
		}
		if nested.MatchString(step.Wording) || p.canFinish(step.Wording, "", known) {
			offers = append(offers, Offer{Text: example, Step: step})
		}
	}
	return offers
}

// form is the wording of a step, or that of a prefix joined to that of a step that can follow it.
type form struct {
	wording string
	step    *script.Definition
}

var nested = regexp.MustCompile(`<(assertion|action)>$`)

func (p Point) forms() (all []form) {
	catalogue := p.Script.Vocabulary.Catalogue
	for outer := range catalogue.Each {
		place := nested.FindString(outer.Wording)
		if place == "" {
			all = append(all, form{outer.Wording, outer})
			continue
		}
		for inner := range catalogue.Each {
			if (inner.Assert != nil) == (place == "<assertion>") && !nested.MatchString(inner.Wording) {
				all = append(all, form{strings.TrimSuffix(outer.Wording, place) + inner.Wording, inner})
			}
		}
	}
	return all
}

// canFinish reports whether a wording leads from a text to a step that has no mistake and is possible here.
func (p Point) canFinish(wording, text string, known *known) bool {
	tried := 0
	for whole := range grammar.Finish(wording, text, known.sample(wording)) {
		// Lint would read the file, which cannot be made up.
		if strings.Contains(whole, someFile) {
			return true
		}
		draft := p.Script.Draft(whole, someDocument)
		if draft.Sound && (p.Scene == nil || draft.Possible == nil || draft.Possible(p.Scene)) {
			return true
		}
		tried++
		if tried == mostEndings {
			break
		}
	}
	return false
}

var openVariable = regexp.MustCompile(`\$\{([\w.-]*)$`)

// variables completes the name after "${".
func (p Point) variables(typed string) (offers []Offer) {
	found := openVariable.FindStringSubmatch(typed)
	if found == nil {
		return nil
	}
	for _, name := range p.Script.VariableNames() {
		if rest, fits := strings.CutPrefix(name, found[1]); fits {
			offers = append(offers, Offer{Text: typed + rest + "}"})
		}
	}
	return offers
}
