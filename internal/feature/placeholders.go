package feature

import (
	"regexp"
	"slices"
	"strings"
)

// LiteralTag says of a scenario that text such as <name> in it is meant as it stands.
const LiteralTag = "@literal-brackets"

// ordinaryNames stand between < and > as what Go and kubectl print, or as HTML elements that are often left open.
var ordinaryNames = []string{"nil", "none", "no value", "unknown", "unset", "invalid", "pending", "html", "p", "li", "img", "meta"}

// checkUnfilled refuses the placeholders in steps that no Examples fill in: those of a plain scenario or a background.
// Left as text, a name such as "<name>" makes every claim of absence hold.
func (d *document) checkUnfilled(steps []Step, tags []string, advice string) {
	if isLiteral(tags) {
		return
	}
	for _, s := range steps {
		if d.checked[s.Line] {
			continue
		}
		d.checked[s.Line] = true
		if match, line := unfilledIn(s, d.allColumns); match != "" {
			d.failf(line, "%s is a placeholder that nothing fills in; %s, or if it is meant as text, tag the scenario %s", match, advice, LiteralTag)
		}
	}
}

func isLiteral(tags []string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return strings.EqualFold(tag, LiteralTag) })
}

// unfilledIn returns a step's first placeholder and its line, or "". The name of a column counts wherever it stands.
func unfilledIn(s Step, columns map[string]bool) (match string, line int) {
	if match := firstPlaceholder(s.Text, elementsOf(s.Text), columns, false); match != "" {
		return match, s.Line
	}
	for n, cells := range s.Table {
		for _, cell := range cells {
			if match := firstPlaceholder(cell, elementsOf(cell), columns, false); match != "" {
				return match, s.Line + 1 + n
			}
		}
	}
	if s.DocString == nil {
		return "", 0
	}
	elements, lines := elementsOf(s.DocString.Content), strings.Split(s.DocString.Content, "\n")
	for n, embedded := range embeddedLines(lines) {
		if strings.HasPrefix(strings.TrimSpace(lines[n]), "#") && !embedded {
			continue
		}
		if match := firstPlaceholder(lines[n], elements, columns, embedded); match != "" {
			return match, s.DocString.Line + n
		}
	}
	return "", 0
}

// firstPlaceholder looks in one line. In a script, where < and > have many uses, only the name of a column counts.
func firstPlaceholder(line string, elements, columns map[string]bool, script bool) string {
	for _, at := range bracketed.FindAllStringIndex(line, -1) {
		before, name := line[:at[0]], line[at[0]+1:at[1]-1]
		switch {
		case !placeholderName.MatchString(name), elements[firstWord(name)]:
		case strings.HasSuffix(before, "(?P"), strings.HasSuffix(before, "(?"), strings.HasSuffix(before, "<"):
			// It is a named group of a regular expression, or a shell's here-document.
		case columns[name], !script && !slices.Contains(ordinaryNames, name):
			return line[at[0]:at[1]]
		}
	}
	return ""
}

// blockStart matches a line of YAML that opens a block of text. Its group is as wide as the block's key is indented.
var blockStart = regexp.MustCompile(`^(?:(\s*(?:- +)*)[^\s#-].*:|(\s*(?:- +)*)-)\s+[|>][-+\d]{0,2}\s*(?:#.*)?$`)

// embeddedLines reports of each line of YAML whether it is part of another file, such as a script.
func embeddedLines(lines []string) []bool {
	embedded, keyIndent := make([]bool, len(lines)), -1
	for n, line := range lines {
		if keyIndent >= 0 && (strings.TrimSpace(line) == "" || len(indentOf(line)) > keyIndent) {
			embedded[n] = true
			continue
		}
		keyIndent = -1
		if found := blockStart.FindStringSubmatch(line); found != nil {
			keyIndent = len(found[1]) + len(found[2])
		}
		// A script may also be one quoted line.
		embedded[n] = strings.Contains(line, "#!") || strings.Contains(line, "#cloud-config")
	}
	return embedded
}

// columnsOf names the columns of every Examples table among the sections.
func columnsOf(sections []*section) map[string]bool {
	columns := map[string]bool{}
	for _, s := range sections {
		if len(s.rows) > 0 {
			for _, name := range s.rows[0].cells {
				columns[name] = true
			}
		}
	}
	return columns
}
