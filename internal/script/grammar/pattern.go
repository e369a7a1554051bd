// Package grammar matches the text of a step against a wording, and reads the
// values in it.
//
// A wording is written as the manual shows it: [optional parts], (one|of)
// several, <placeholders>, bare words such as KIND, and "QUOTED" texts.
package grammar

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/seatrial/seatrial/fakecloud"
)

// Pattern is a compiled wording.
type Pattern struct {
	// exact accepts only valid values. lenient also accepts a wrong value in the
	// right place, so that the value can be named as the mistake.
	exact, lenient func() *regexp.Regexp
}

// Compile returns the pattern of a wording. It panics on a malformed one at first use.
// A <resource> in it is one of the built-in kinds, or of those given.
func Compile(wording string, ownKinds ...fakecloud.Kind) *Pattern {
	compile := func(lenient bool) func() *regexp.Regexp {
		return sync.OnceValue(func() *regexp.Regexp {
			return regexp.MustCompile(`(?is)^` + translate(wording, lenient, ownKinds) + `$`)
		})
	}
	return &Pattern{exact: compile(false), lenient: compile(true)}
}

// Match matches normalised text, or returns nil.
func (p *Pattern) Match(text string) *Match { return match(p.exact(), text) }

// MatchLeniently is Match, but lets a wrong duration or resource through.
func (p *Pattern) MatchLeniently(text string) *Match { return match(p.lenient(), text) }

var token = regexp.MustCompile(`<[a-z ]+>|"[A-Z]+"|\b(?:KIND|TYPE|STATUS|REASON)\b|\ba\b|.`)

// translate turns a wording into a regular expression, with a named group for each value.
func translate(wording string, lenient bool, ownKinds []fakecloud.Kind) string {
	return token.ReplaceAllStringFunc(wording, func(t string) string {
		if phrase, ok := phrases[t]; ok {
			return translate(phrase, lenient, ownKinds)
		}
		name := strings.Trim(t, `<>"`)
		if value, ok := values[t]; ok {
			pattern := value.exact
			if lenient && value.lenient != "" {
				pattern = value.lenient
			} else if t == "<resources>" && len(ownKinds) > 0 {
				pattern += "|" + resourceWords(ownKinds)
			}
			return `(?P<` + name + `>` + pattern + `)`
		}
		switch t {
		case "[":
			return "("
		case "]":
			return ")?"
		case "(", "|", ")":
			return t
		case "a":
			return "an?"
		}
		if len(t) > 2 && t[0] == '"' {
			return `"(?P<` + name + `>` + quotedText + `)"`
		}
		return regexp.QuoteMeta(t)
	})
}

// Match holds what a text put in each place of a wording.
type Match struct {
	values map[string]string
	chosen []string
}

func match(pattern *regexp.Regexp, text string) *Match {
	spans := pattern.FindStringSubmatchIndex(text)
	if spans == nil {
		return nil
	}
	m := &Match{values: map[string]string{}}
	for group, name := range pattern.SubexpNames() {
		from, to := spans[2*group], spans[2*group+1]
		if group == 0 || from < 0 {
			continue
		}
		if name == "" {
			m.chosen = append(m.chosen, strings.ToLower(strings.TrimSpace(text[from:to])))
		} else {
			m.values[name] = text[from:to]
		}
	}
	return m
}

// Raw returns what stands in a place, and whether the text has that place.
func (m *Match) Raw(place string) (string, bool) {
	value, ok := m.values[place]
	return value, ok
}

// Value returns what stands in a place, with \" read as a quote, or "".
func (m *Match) Value(place string) string { return strings.ReplaceAll(m.values[place], `\"`, `"`) }

// Chose reports whether the text has this optional part or alternative.
func (m *Match) Chose(words string) bool { return slices.Contains(m.chosen, words) }
