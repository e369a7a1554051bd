package script

import (
	"regexp"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/spelling"
)

// ResemblesStep reports whether a line of description is a step, or would be one with a slip put right.
func (v *Vocabulary) ResemblesStep(text string) bool {
	if text == "" || len(text) > longestStep {
		return false
	}
	a := &Args{Script: &Script{Vocabulary: v}}
	// A 1 fits most places where a variable can stand.
	text = a.cutSite(grammar.Normalise(anyVariable.ReplaceAllString(straightQuotes.Replace(text), "1")))
	return len(v.Catalogue.godogMatches(text)) > 0 || v.Catalogue.resembles(text)
}

// mostWords bounds the texts whose variants are tried.
const mostWords = 40

var (
	straightQuotes = strings.NewReplacer("“", `"`, "”", `"`)
	anyVariable    = regexp.MustCompile(`\$\{[^}]*\}`)
	// stepValue is a quoted text or a number. Most steps have one, and most sentences have none.
	stepValue   = regexp.MustCompile(`"|\b\d`)
	sentenceEnd = regexp.MustCompile(`[.,;?!]$`)
	letters     = regexp.MustCompile(`[A-Za-z]+`)
)

// resembles asks more likeness of a text the more it looks like a sentence.
func (c *Catalogue) resembles(text string) bool {
	exactly := func(text string) bool { return c.fits(text, (*grammar.Pattern).Match) }
	switch {
	case exactly(text):
		return true
	case sentenceEnd.MatchString(text):
		return strings.Contains(text, `"`) && exactly(text[:len(text)-1])
	case exactly(text + ":"), slices.ContainsFunc(c.respellings(text), exactly):
		return true
	case !stepValue.MatchString(text):
		return false
	}
	return c.fits(text, (*grammar.Pattern).MatchLeniently) || c.isLikeAnExample(text) || slices.ContainsFunc(withAShortWord(text), exactly)
}

// fits reports whether a text matches a wording. After a prefix such as "from now on", the rest must resemble a step too.
func (c *Catalogue) fits(text string, match func(*grammar.Pattern, string) *grammar.Match) bool {
	for s := range c.Each {
		m := match(s.pattern, text)
		if m == nil {
			continue
		}
		inner := m.Value("assertion") + m.Value("action")
		if inner == "" {
			return true
		}
		// Prefixes are not followed one into the next, which would take time without bound.
		return c.isPrefixed(inner) || c.resembles(inner)
	}
	return false
}

func (c *Catalogue) isPrefixed(text string) bool {
	for s := range c.Each {
		if m := s.pattern.MatchLeniently(text); m != nil && m.Value("assertion")+m.Value("action") != "" {
			return true
		}
	}
	return false
}

// respellings returns the texts that differ from one by a slip in one word, and the one in which every unknown word is put right.
func (c *Catalogue) respellings(text string) (texts []string) {
	words, known := strings.Fields(text), c.words()
	if len(words) > mostWords {
		return nil
	}
	mended := slices.Clone(words)
	for n, word := range words {
		for _, other := range known {
			if strings.Contains(word, `"`) || !isSlip(word, other) {
				continue
			}
			texts = append(texts, strings.Join(slices.Concat(words[:n], []string{other}, words[n+1:]), " "))
			if !slices.Contains(known, strings.ToLower(word)) {
				mended[n] = other
			}
		}
	}
	return append(texts, strings.Join(mended, " "))
}

// withAShortWord returns the texts that have one more of the words that are easy to leave out.
func withAShortWord(text string) (texts []string) {
	words := strings.Fields(text)
	if len(words) > mostWords {
		return nil
	}
	for n := range words {
		for _, short := range []string{"a", "for", "has", "in", "is", "of", "the", "to", "with"} {
			texts = append(texts, strings.Join(slices.Concat(words[:n], []string{short}, words[n:]), " "))
		}
	}
	return texts
}

func isSlip(word, known string) bool {
	slips := 1 + len(known)/8
	if max(len(word)-len(known), len(known)-len(word)) > slips {
		return false
	}
	distance := spelling.Distance(word, known)
	return distance > 0 && distance <= slips
}

// words returns those of the wordings and their examples, in lower case.
func (c *Catalogue) words() (words []string) {
	for s := range c.Each {
		words = append(words, letters.FindAllString(strings.ToLower(s.Wording+" "+withOptions.Replace(s.Wording)+" "+s.headline()), -1)...)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

var withOptions = strings.NewReplacer("[", "", "]", "")

// isLikeAnExample reports whether a text, its values aside, is an example but for a short word or a few letters.
func (c *Catalogue) isLikeAnExample(text string) bool {
	skeleton := grammar.Skeleton(text)
	for s := range c.Each {
		example := grammar.Skeleton(s.headline())
		if len(skeleton) < 2*len(example) && spelling.Distance(skeleton, example) <= len(example)/5 {
			return true
		}
	}
	return false
}
