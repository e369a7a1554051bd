package feature

import (
	"regexp"
	"slices"
	"strings"
)

var (
	bracketed = regexp.MustCompile(`<[^<>\n]+>`)
	// placeholderName leaves out what comparisons in CEL and e-mail addresses
	// put between < and >.
	placeholderName = regexp.MustCompile(`^\pL[\pL\pN_-]*( [\pL\pN_-]+)*$`)
)

const maxRows = 10_000

// expand gives a scenario for each row of one Examples table. The first
// inherited steps are the backgrounds', which are not filled in.
func (d *document) expand(outline Scenario, inherited int, examples *section) []Scenario {
	if len(examples.rows) < 2 {
		d.failf(examples.line, "these Examples have no rows and would never run; add a row of values under a row of column names")
		return nil
	}
	if len(examples.rows) > 1+maxRows {
		d.failf(examples.rows[1+maxRows].line, "these Examples are over the limit of %d rows; split them", maxRows)
		return nil
	}
	header, before := examples.rows[0], len(d.errs)
	f := &filler{document: d, header: header, columns: map[string]int{}, used: map[int]bool{}}
	for i, name := range header.cells {
		if _, twice := f.columns[name]; twice && name != "" {
			d.failf(header.line, "two columns are named %q; rename one", name)
		}
		f.columns[name] = i
	}
	head := *examples
	head.span.last = header.line

	var scenarios []Scenario
	for _, r := range examples.rows[1:] {
		sc := d.inherit(outline, &head)
		f.values = r.cells
		for i := inherited; i < len(sc.Steps); i++ {
			sc.Steps[i] = f.step(sc.Steps[i])
		}
		if len(f.used) == 0 && len(d.errs) == before {
			d.failf(header.line, "no step uses these columns, so every row would run the same; write <NAME> in a step where a column's value belongs")
		}
		sc.Name, sc.Line = f.fill(sc.Name, 0), r.line
		if len(d.errs) == before {
			f.checkAllUsed()
		}
		if len(d.errs) > before || d.tooLarge() {
			return nil
		}
		for i, value := range r.cells {
			if value != "" && !strings.Contains(outline.Name, "<"+header.cells[i]+">") {
				sc.values = append(sc.values, value)
			}
		}
		sc.spans = append(sc.spans, span{r.line, r.line})
		scenarios = append(scenarios, sc)
	}
	return scenarios
}

// filler puts one row's values in place of placeholders.
type filler struct {
	*document
	header  row
	columns map[string]int
	values  []string
	used    map[int]bool // by column
}

// checkAllUsed refuses a column that is put nowhere. It looks like something that each row tests, and is not.
func (f *filler) checkAllUsed() {
	for i, name := range f.header.cells {
		if name != "" && !f.used[i] {
			f.failf(f.header.line, "nothing uses the column %q; write <%s> in a step or, if it only describes the row, in the outline's title", name, name)
		}
	}
}

func (f *filler) step(s Step) Step {
	s.Text = f.fill(s.Text, s.Line)
	if s.DocString != nil {
		s.DocString = &DocString{Content: f.fill(s.DocString.Content, s.DocString.Line), Line: s.DocString.Line}
	}
	s.Table = slices.Clone(s.Table)
	for i, cells := range s.Table {
		s.Table[i] = make([]string, len(cells))
		for j, cell := range cells {
			s.Table[i][j] = f.fill(cell, s.Line+1+i)
		}
	}
	return s
}

// fill makes one pass, so a value is never read as a placeholder. The text
// starts on the given line; zero means that it is not run, and so not checked.
func (f *filler) fill(text string, line int) string {
	f.expanded += itemSize + len(text)
	var elements map[string]bool
	return bracketed.ReplaceAllStringFunc(text, func(match string) string {
		name := match[1 : len(match)-1]
		if i, ok := f.columns[strings.TrimSpace(name)]; ok {
			f.used[i] = true
			f.expanded += len(f.values[i])
			if f.tooLarge() {
				return ""
			}
			return f.values[i]
		}
		if line == 0 || !placeholderName.MatchString(name) {
			return match
		}
		if elements == nil {
			elements = elementsOf(text)
		}
		if !elements[firstWord(name)] {
			above, _, _ := strings.Cut(text, match)
			f.failf(line+strings.Count(above, "\n"),
				"%s is none of the columns on line %d (%s); correct it, or to keep the text add a column %q that holds %s",
				match, f.header.line, strings.Join(f.header.cells, ", "), name, match)
			line = 0 // one complaint about a text is enough
		}
		return match
	})
}

// elementsOf names the HTML or XML elements that the text closes, and those
// that need no closing.
func elementsOf(text string) map[string]bool {
	elements := map[string]bool{"br": true, "hr": true}
	for _, tag := range bracketed.FindAllString(text, -1) {
		if name, ok := strings.CutPrefix(tag[:len(tag)-1], "</"); ok {
			elements[name] = true
		}
	}
	return elements
}
