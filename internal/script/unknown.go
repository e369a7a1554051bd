package script

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/spelling"
)

// unknown says why a text is no step.
func (c *Catalogue) unknown(text string) error {
	switch {
	case strings.ContainsAny(text, "“”„«»"):
		return errors.New(`the step has typographic quotes: write plain ones (")`)
	case strings.Count(strings.ReplaceAll(text, `\"`, ""), `"`)%2 == 1:
		return errors.New(`the step has a quote (") that is never closed`)
	}
	for s := range c.Each {
		if s.pattern.Match(text+":") != nil {
			return errors.New("the step must end in a colon, with its doc string or table below")
		}
	}
	nearest := cmp.Or(c.oneSlipFrom(text), c.mostLike(text))
	return fmt.Errorf("unknown step: %s\nthe nearest is:  %s\nas in:           %s", text, nearest.Wording, nearest.headline())
}

var plainWord = regexp.MustCompile(`[a-z]{2,}`)

// oneSlipFrom returns the step that a text would be with one letter put right, or nil.
func (c *Catalogue) oneSlipFrom(text string) *Definition {
	const mostWords = 40
	words := strings.Fields(text)
	for s := range c.Each {
		for _, known := range plainWord.FindAllString(s.Wording, -1) {
			for n, word := range words[:min(len(words), mostWords)] {
				if len(word) <= len(known)+1 && spelling.Distance(word, known) == 1 &&
					s.pattern.Match(strings.Join(slices.Concat(words[:n], []string{known}, words[n+1:]), " ")) != nil {
					return s
				}
			}
		}
	}
	return nil
}

// mostLike returns the step whose example reads most like a text.
func (c *Catalogue) mostLike(text string) (nearest *Definition) {
	skeleton, least := grammar.Skeleton(text), 0
	for s := range c.Each {
		if d := spelling.Distance(skeleton, grammar.Skeleton(s.headline())); nearest == nil || d < least {
			nearest, least = s, d
		}
	}
	return nearest
}
