package grammar

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Suggest returns what to offer for a placeholder such as KIND, <resources> or
// "CALL". It gets the text typed in that place so far.
type Suggest func(placeholder, typed string) []string

// Complete returns the ways to carry on a partly typed step to the end of its next word.
func Complete(wording, typed string, suggest Suggest) []string {
	c := completion{typed: typed, suggest: suggest}
	c.walk(tokens(wording), 0)
	return c.found
}

// tokens splits a wording, with the placeholders for more wording spelled out.
func tokens(wording string) (all []string) {
	for _, t := range token.FindAllString(wording, -1) {
		if phrase, ok := phrases[t]; ok {
			all = append(all, tokens(phrase)...)
		} else {
			all = append(all, t)
		}
	}
	return all
}

type completion struct {
	typed   string
	suggest Suggest
	found   []string
}

// walk follows the tokens along the typed text from an offset. Once the text
// has run out, word holds what the tokens add to it.
func (c *completion) walk(tokens []string, at int, word ...string) {
	rest, added := c.typed[at:], strings.Join(word, "")
	if len(tokens) == 0 || strings.HasSuffix(added, " ") {
		if added != "" && !slices.Contains(c.found, c.typed+added) {
			c.found = append(c.found, c.typed+added)
		}
		return
	}
	offer := func(text string) {
		switch {
		case len(rest) >= len(text) && strings.EqualFold(rest[:len(text)], text):
			c.walk(tokens[1:], at+len(text))
		case len(rest) < len(text) && strings.EqualFold(rest, text[:len(rest)]):
			c.walk(tokens[1:], len(c.typed), added, text[len(rest):])
		}
	}
	switch t := tokens[0]; {
	case t == "[" || t == "(":
		choices, after := split(tokens)
		for _, choice := range choices {
			c.walk(slices.Concat(choice, after), at, added)
		}
	case len(t) == 1 || t == "’":
		offer(t)
	default:
		suggestions := c.suggest(t, rest)
		for _, suggestion := range suggestions {
			offer(suggestion)
		}
		// A value that was not suggested counts once something follows it.
		if found := valuePrefix(t).FindStringIndex(rest); found != nil && (found[1] < len(rest) || len(suggestions) == 0) {
			c.walk(tokens[1:], at+found[1], added)
		}
	}
}

// split returns the choices of the group that the tokens begin with, and what follows it.
func split(tokens []string) (choices [][]string, after []string) {
	if tokens[0] == "[" {
		choices = append(choices, nil)
	}
	depth, start := 0, 1
	for i, t := range tokens {
		switch {
		case t == "[" || t == "(":
			depth++
		case t == "|" && depth == 1:
			choices, start = append(choices, tokens[start:i]), i+1
		case t == "]" || t == ")":
			depth--
			if depth == 0 {
				return append(choices, tokens[start:i]), tokens[i+1:]
			}
		}
	}
	return choices, nil
}

var valuePrefixes sync.Map

// valuePrefix matches the longest value of a placeholder at the start of a text.
func valuePrefix(placeholder string) *regexp.Regexp {
	if known, ok := valuePrefixes.Load(placeholder); ok {
		return known.(*regexp.Regexp)
	}
	pattern := regexp.MustCompile(`(?i)^(?:` + translate(placeholder, false, nil) + `)`)
	pattern.Longest()
	valuePrefixes.Store(placeholder, pattern)
	return pattern
}
