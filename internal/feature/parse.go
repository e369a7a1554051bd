package feature

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"

	"github.com/seatrial/seatrial/internal/source"
)

// Parse reads the scenarios of one feature file. Its error joins one *source.Error for
// each mistake found.
func Parse(path string, text []byte) ([]Scenario, error) {
	text, err := source.DecodeFile(path, text)
	if err != nil {
		return nil, err
	}
	d := &document{path: path, lines: strings.Split(string(text), "\n"), keywords: keywordsOf(gherkin.DefaultDialect)}
	parser := gherkin.NewParser(d)
	parser.StopAtFirstError(true)
	if err := parser.Parse(d, gherkin.NewMatcher(gherkin.DialectsBuiltin())); err != nil {
		d.explain(err)
	}
	if len(d.errs) > 0 {
		return nil, errors.Join(d.errs...)
	}
	scenarios := d.compile()
	if len(d.errs) > 0 {
		return nil, errors.Join(d.errs...)
	}
	return scenarios, nil
}

// document stands on both sides of Gherkin's parser: it feeds it lines and takes
// its tokens. Gherkin's own scanner stops at a long line, and its syntax tree
// drops the lines of descriptions, where mistyped keywords end up.
type document struct {
	path     string
	lines    []string
	scanned  int
	keywords keywords

	sections []*section
	tags     []string // waiting for the title they belong to
	tagsLine int
	tagLines []int          // of each of those tags
	quoted   *openDocString // nil outside a doc string

	expanded int // bytes of the scenarios compiled so far
	// allColumns holds the names of the columns of all Examples, and checked the lines of the steps that were searched for placeholders.
	allColumns map[string]bool
	checked    map[int]bool
	errs       []error
}

const maxErrorsPerFile = 20

func (d *document) failf(line int, format string, args ...any) {
	if len(d.errs) < maxErrorsPerFile {
		d.errs = append(d.errs, &source.Error{Path: d.path, Line: line, Message: fmt.Sprintf(format, args...)})
	}
}

// plainSpaces undoes what pasting from a web page does to spaces.
var plainSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", "")

// trimmed is a line with plain spaces, and none around it.
func (d *document) trimmed(line int) string {
	return strings.TrimSpace(plainSpaces.Replace(d.lines[line-1]))
}

// Scan implements gherkin.Scanner.
func (d *document) Scan() (line *gherkin.Line, atEOF bool, err error) {
	d.scanned++
	if d.scanned > len(d.lines) {
		return &gherkin.Line{LineNumber: d.scanned, AtEof: true}, true, nil
	}
	text := d.keywords.respell(d.trimmed(d.scanned))
	return &gherkin.Line{LineText: text, TrimmedLineText: text, LineNumber: d.scanned}, false, nil
}

// The parser's error type is private, so its place is read from its text.
var parserError = regexp.MustCompile(`\((\d+):\d+\): (.*)`)

// explain rewords the parser's complaint, which lists token names.
func (d *document) explain(err error) {
	found := parserError.FindStringSubmatch(err.Error())
	if found == nil {
		d.failf(0, "%v", err)
		return
	}
	line, _ := strconv.Atoi(found[1])
	switch message := found[2]; {
	case d.quoted != nil:
		d.failf(d.quoted.line, "this doc string is never closed; end it with %s on a line of its own", d.quoted.delimiter)
	case line > len(d.lines):
		d.failf(d.tagsLine, "nothing follows here; add a Feature or a Scenario, or remove the line")
	case strings.HasPrefix(message, "expected:"):
		d.failf(line, "%s", d.misplaced(d.trimmed(line)))
	case strings.HasPrefix(message, "A tag"):
		d.failf(line, "a tag cannot contain a space; start each with @, and put the title on the next line")
	default:
		d.failf(line, "%s; use one of Gherkin's language codes, such as en or de", message)
	}
}

func (d *document) misplaced(text string) string {
	k := d.keywords
	switch respelled := k.respell(text); {
	case len(d.sections) == 0:
		return fmt.Sprintf(`expected "%s:", not %.60q; put # before a comment, and "# language: CODE" on top of a file that is not in English`,
			k.dialect.FeatureKeywords()[0], text)
	case d.tags != nil:
		return fmt.Sprintf("the tags on line %d must be followed by a Scenario, Rule or Examples, not %.60q", d.tagsLine, text)
	case k.step(respelled) != "":
		return "a step cannot follow Examples; move it above them, or start a new Scenario"
	case strings.HasPrefix(text, "|"), strings.HasPrefix(text, `"""`), strings.HasPrefix(text, "```"):
		return "a step takes one doc string or one table, directly under it"
	case k.nearTitle(respelled) != "" && strings.HasPrefix(respelled, k.nearTitle(respelled)):
		return fmt.Sprintf("%q cannot come here: a file has one Feature, a Background comes before the scenarios, and Examples follow an outline's steps", k.nearTitle(respelled))
	case k.nearTitle(text) != "":
		return fmt.Sprintf("unknown keyword in %.60q; did you mean %q?", text, k.nearTitle(text))
	case k.nearStep(text) != "":
		return fmt.Sprintf("unknown keyword %q; did you mean %q?", firstWord(text), k.nearStep(text))
	}
	return fmt.Sprintf(`%.60q is not a step; start a step with Given, When, Then or And, a scenario with "Scenario:" and a comment with #, and put YAML between lines of """`, text)
}
