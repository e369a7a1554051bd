package feature

import (
	"slices"
	"strings"
	"unicode"

	gherkin "github.com/cucumber/gherkin/go/v42"

	"github.com/seatrial/seatrial/internal/spelling"
)

// keywords are those of one language.
type keywords struct {
	dialect *gherkin.Dialect
	titles  []string
}

func keywordsOf(language string) keywords {
	d := gherkin.DialectsBuiltin().GetDialect(language)
	return keywords{d, slices.Concat(d.ScenarioKeywords(), d.ScenarioOutlineKeywords(), d.BackgroundKeywords(),
		d.ExamplesKeywords(), d.FeatureKeywords(), d.RuleKeywords())}
}

// respell writes a line's keyword as Gherkin wants it, where only letter case
// or spacing differs.
func (k keywords) respell(line string) string {
	if head, rest, ok := strings.Cut(line, ":"); ok {
		head = strings.Join(strings.Fields(head), " ")
		if i := slices.IndexFunc(k.titles, func(t string) bool { return strings.EqualFold(t, head) }); i >= 0 {
			return k.titles[i] + ":" + rest
		}
	}
	for _, keyword := range k.dialect.StepKeywords() {
		word := strings.TrimSpace(keyword)
		if len(line) <= len(word) || !strings.EqualFold(line[:len(word)], word) {
			continue
		}
		// Some languages put no space after a keyword.
		rest := strings.TrimLeftFunc(line[len(word):], unicode.IsSpace)
		if word == keyword || len(word)+len(rest) < len(line) {
			return keyword + rest
		}
	}
	return line
}

// step gives the step keyword that starts the line exactly, or "". A bullet is
// too common in prose to count.
func (k keywords) step(line string) string {
	for _, keyword := range k.dialect.StepKeywords() {
		if keyword != "* " && strings.HasPrefix(line, keyword) {
			return keyword
		}
	}
	return ""
}

// nearTitle gives the title keyword that the text before the line's colon is a
// slip of, or "".
func (k keywords) nearTitle(line string) string {
	head, _, ok := strings.Cut(line, ":")
	if !ok {
		return ""
	}
	best := ""
	for _, title := range k.titles {
		if len(title) > len("Rule") && near(head, title) && (best == "" || spelling.Distance(head, title) < spelling.Distance(head, best)) {
			best = title
		}
	}
	if best == "" {
		return ""
	}
	return best + ":"
}

// ordinaryWords start sentences, and are one letter away from a step keyword.
var ordinaryWords = []string{"the", "they", "them", "than", "ten", "an", "any", "add", "end", "put", "cut", "out", "bug", "give", "gives"}

// nearStep gives the step keyword that the line's first word is a slip of, or "".
func (k keywords) nearStep(line string) string {
	word := firstWord(line)
	if slices.Contains(ordinaryWords, strings.ToLower(word)) {
		return ""
	}
	for _, keyword := range k.dialect.StepKeywords() {
		if keyword = strings.TrimSpace(keyword); len(keyword) > 2 && near(word, keyword) {
			return keyword
		}
	}
	return ""
}

func near(word, keyword string) bool {
	slips := 1 + len(keyword)/8
	return len(word) <= 2*len(keyword) && spelling.Distance(word, keyword) <= slips
}

func firstWord(line string) string {
	for word := range strings.FieldsSeq(line) {
		return word
	}
	return ""
}
