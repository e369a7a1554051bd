package feature

import (
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
)

// section is a title line with what stands under it, up to the next title.
type section struct {
	kind          gherkin.TokenType
	keyword, name string
	line          int
	span          span // from its tags to its last line that is no comment
	tags          []string
	tagLines      []int
	prose         []Prose
	refused       bool // a line of its prose is a mistake
	steps         []Step
	rows          []row // of Examples, the header first
}

type row struct {
	line  int
	cells []string
}

type openDocString struct {
	line      int
	delimiter string
	indent    int
	lines     []string
}

// StartRule implements gherkin.Builder. The order of the tokens says all we need.
func (*document) StartRule(gherkin.RuleType) (bool, error) { return true, nil }

// EndRule implements gherkin.Builder.
func (*document) EndRule(gherkin.RuleType) (bool, error) { return true, nil }

// Reset implements gherkin.Builder. A document is parsed once.
func (*document) Reset() {}

// Build implements gherkin.Builder.
func (d *document) Build(t *gherkin.Token) (bool, error) {
	line := t.Location.Line
	switch t.Type {
	case gherkin.TokenTypeEOF, gherkin.TokenTypeEmpty, gherkin.TokenTypeComment:
	case gherkin.TokenTypeLanguage:
		if gherkin.DialectsBuiltin().GetDialect(t.Text) != nil {
			d.keywords = keywordsOf(t.Text)
		}
	case gherkin.TokenTypeTagLine:
		if d.tags == nil {
			d.tagsLine = line
		}
		d.tags = append(d.tags, texts(t.Items)...)
		d.tagLines = append(d.tagLines, slices.Repeat([]int{line}, len(t.Items))...)
	case gherkin.TokenTypeStepLine, gherkin.TokenTypeDocStringSeparator, gherkin.TokenTypeTableRow, gherkin.TokenTypeOther:
		d.extend(d.sections[len(d.sections)-1], t)
	default:
		s := &section{kind: t.Type, keyword: t.Keyword, name: t.Text, line: line, span: span{line, line}, tags: d.tags, tagLines: d.tagLines}
		if d.tags != nil {
			s.span.first = d.tagsLine
		}
		d.sections, d.tags, d.tagLines = append(d.sections, s), nil, nil
	}
	return true, nil
}

func (d *document) extend(s *section, t *gherkin.Token) {
	line := t.Location.Line
	switch {
	case t.Type == gherkin.TokenTypeStepLine:
		d.checkFirstStep(s, t)
		s.steps = append(s.steps, Step{Keyword: strings.TrimSpace(t.Keyword), Text: t.Text, Line: line})
	case t.Type == gherkin.TokenTypeTableRow:
		d.addRow(s, row{line, texts(t.Items)})
	case t.Type == gherkin.TokenTypeDocStringSeparator && d.quoted == nil:
		d.quoted = &openDocString{line: line, delimiter: t.Keyword, indent: len(indentOf(d.lines[line-1]))}
		if strings.ContainsAny(strings.TrimSpace(t.Text), ` :{"`) {
			d.failf(line, "text after the opening %s is ignored; start the doc string on the next line", t.Keyword)
		}
	case t.Type == gherkin.TokenTypeDocStringSeparator:
		if d.trimmed(line) != t.Keyword {
			d.failf(line, "text after the closing %s is ignored; move it to a line of its own", t.Keyword)
		}
		s.steps[len(s.steps)-1].DocString = &DocString{Content: strings.Join(d.quoted.lines, "\n"), Line: d.quoted.line + 1}
		d.quoted = nil
	case d.quoted != nil:
		d.quoted.add(d.lines[line-1])
	case d.trimmed(line) == "":
		return
	default:
		s.prose = append(s.prose, Prose{Text: d.trimmed(line), Line: line})
		// The lines after a swallowed title are swallowed for the same cause.
		if before := len(d.errs); !s.refused {
			d.checkLastProse(s)
			s.refused = len(d.errs) > before
		}
	}
	s.span.last = line
}

func (q *openDocString) add(line string) {
	indent := indentOf(line)
	line = indent[min(q.indent, len(indent)):] + strings.TrimLeft(line, indentation)
	q.lines = append(q.lines, strings.ReplaceAll(line, strings.Repeat(`\`+q.delimiter[:1], 3), q.delimiter))
}

func (d *document) addRow(s *section, r row) {
	text := d.trimmed(r.line)
	if tail := strings.TrimSpace(text[strings.LastIndex(text, "|")+1:]); tail != "" && tail[0] != '#' {
		d.failf(r.line, "%.60q is outside the table; end the row with |", tail)
		return
	}
	width := len(r.cells)
	if s.kind == gherkin.TokenTypeExamplesLine {
		s.rows = append(s.rows, r)
		width = len(s.rows[0].cells)
	} else {
		step := &s.steps[len(s.steps)-1]
		if step.Table != nil {
			width = len(step.Table[0])
		}
		step.Table = append(step.Table, r.cells)
	}
	if len(r.cells) != width {
		d.failf(r.line, `this row has %d cells and the first has %d; write \| for a | inside a cell`, len(r.cells), width)
	}
}

const indentation = " \t\u00a0"

func indentOf(line string) string {
	return plainSpaces.Replace(line[:len(line)-len(strings.TrimLeft(line, indentation))])
}

func texts(items []*gherkin.LineSpan) []string {
	out := make([]string, len(items))
	for i, item := range items {
		out[i] = item.Text
	}
	return out
}
