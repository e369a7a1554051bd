package feature

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/seatrial/seatrial/internal/spelling"
)

// tagFilter says whether a scenario with these tags is selected.
type tagFilter func(tags []string) bool

var tagToken = regexp.MustCompile(`&&|\|\||[(),~!&|]|(?:\\.|[^\s(),~!&|])+`)

// tagOperators bind ever tighter. The comma is godog's "or", which binds
// tighter than its "&&".
var tagOperators = []struct {
	spellings []string
	any       bool
}{
	{[]string{"or", "||"}, true},
	{[]string{"and", "&&"}, false},
	{[]string{","}, true},
}

// parseTags reads a Cucumber tag expression, in which godog's operators work too.
// It also returns the tags that the expression asks for, as opposed to those that it rules out.
func parseTags(expression string) (_ tagFilter, wanted []string, _ error) {
	p := &tagParser{tokens: tagToken.FindAllString(expression, -1)}
	filter, err := p.list(0)
	if err == nil && len(p.tokens) > 0 {
		err = fmt.Errorf(`expected "and" or "or" before %q`, p.tokens[0])
	}
	if err != nil {
		return nil, nil, fmt.Errorf(`tag expression %q: %w; an example is "@a and not (@b or @c)"`, expression, err)
	}
	return filter, p.wanted, nil
}

type tagParser struct {
	tokens []string
	// negated is true under an odd number of "not", and wanted holds the tags met elsewhere.
	negated bool
	wanted  []string
}

func (p *tagParser) take(spellings ...string) bool {
	if len(p.tokens) == 0 || !slices.Contains(spellings, strings.ToLower(p.tokens[0])) {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

// list reads terms joined by the operator of one level.
func (p *tagParser) list(level int) (tagFilter, error) {
	if level == len(tagOperators) {
		return p.term()
	}
	operator := tagOperators[level]
	var terms []tagFilter
	for more := true; more; more = p.take(operator.spellings...) {
		term, err := p.list(level + 1)
		if err != nil {
			return nil, err
		}
		terms = append(terms, term)
	}
	return func(tags []string) bool {
		decided := slices.ContainsFunc(terms, func(term tagFilter) bool { return term(tags) == operator.any })
		return decided == operator.any
	}, nil
}

var escaped = regexp.MustCompile(`\\(.)`)

func (p *tagParser) term() (tagFilter, error) {
	if len(p.tokens) == 0 {
		return nil, errors.New("expected a tag at the end")
	}
	switch token := p.tokens[0]; {
	case p.take("not", "~", "!"):
		p.negated = !p.negated
		inner, err := p.term()
		p.negated = !p.negated
		return func(tags []string) bool { return !inner(tags) }, err
	case p.take("("):
		inner, err := p.list(0)
		if err == nil && !p.take(")") {
			err = errors.New("a ( is not closed")
		}
		return inner, err
	case p.take("and", "or", "&&", "||", "&", "|", ",", ")", "@"):
		return nil, fmt.Errorf("expected a tag, not %q", token)
	default:
		p.tokens = p.tokens[1:]
		tag := "@" + strings.TrimPrefix(escaped.ReplaceAllString(token, "$1"), "@")
		if !p.negated {
			p.wanted = append(p.wanted, tag)
		}
		return func(tags []string) bool { return slices.Contains(tags, tag) }, nil
	}
}

// shortestSlip is the length, with the @, below which two tags that are a letter apart are likely both meant.
const shortestSlip = 5

// checkWanted refuses a tag that no scenario has, if it is a slip for one that some have.
// Beside an "or", such a tag would leave those scenarios out of a run that passes.
func checkWanted(wanted []string, scenarios []Scenario) error {
	var known []string
	for _, sc := range scenarios {
		known = append(known, sc.Tags...)
	}
	for _, tag := range wanted {
		if slices.Contains(known, tag) {
			continue
		}
		// Tags with numbers come in series, such as @v1-30 and @v1-31.
		canSlip := len(tag) >= shortestSlip && !strings.ContainsFunc(tag, unicode.IsDigit)
		for _, other := range known {
			if strings.EqualFold(tag, other) || canSlip && !slices.Contains(wanted, other) && spelling.Distance(tag, other) == 1 {
				return fmt.Errorf("no scenario has the tag %s: write %s, or take it out of the expression", tag, other)
			}
		}
	}
	return nil
}
