package feature

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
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
func parseTags(expression string) (tagFilter, error) {
	p := &tagParser{tagToken.FindAllString(expression, -1)}
	filter, err := p.list(0)
	if err == nil && len(p.tokens) > 0 {
		err = fmt.Errorf(`expected "and" or "or" before %q`, p.tokens[0])
	}
	if err != nil {
		return nil, fmt.Errorf(`tag expression %q: %w; an example is "@a and not (@b or @c)"`, expression, err)
	}
	return filter, nil
}

type tagParser struct{ tokens []string }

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
		inner, err := p.term()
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
		return func(tags []string) bool { return slices.Contains(tags, tag) }, nil
	}
}
