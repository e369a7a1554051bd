package yamltext

import (
	"regexp"
	"strconv"
	"strings"
)

// usualCauses are those that the parser's own words do not name.
var usualCauses = []struct {
	pattern *regexp.Regexp
	// parserSays must be in its message, since sound YAML can match a pattern too.
	parserSays *regexp.Regexp
	cause      string
}{
	{regexp.MustCompile("(?m)^```"), regexp.MustCompile(`cannot start any token|expected ':'`), "remove the Markdown fence around it"},
	{regexp.MustCompile(`(?m)^ *\t`), regexp.MustCompile(`tab|cannot start any token`), "it is indented with a tab, which YAML forbids: use spaces"},
	{regexp.MustCompile(`(?m)(^ *-?|:)\x{a0}`), regexp.MustCompile(`expected|not allowed`), noBreakSpace},
	{regexp.MustCompile(`(?m)^\s*//`), regexp.MustCompile(`expected|not allowed`), "a comment starts with #, not //"},
	{regexp.MustCompile(`(?m)(^ *|[:\[{,-] *)[“„‘]`), regexp.MustCompile(`expected|not allowed`), curlyQuotes},
	{regexp.MustCompile(`(?m)^[^#\n]*[\[{,] *[^"'\n,]*\$\{`), regexp.MustCompile(`expected ','`), "between [ ] or { }, a value with a ${VARIABLE} needs quotes"},
}

// UsualCause returns the slip behind a parser's complaint, or nil if it is none of the usual ones. It quotes nothing of the text.
func UsualCause(text string, complaint error) *Error {
	for _, usual := range usualCauses {
		if at := usual.pattern.FindStringIndex(text); at != nil && usual.parserSays.MatchString(complaint.Error()) {
			return &Error{1 + strings.Count(text[:at[1]], "\n"), "bad YAML: " + usual.cause}
		}
	}
	return nil
}

var linePrefix = regexp.MustCompile(`line (\d+): `)

// Explain gives the usual cause of a parser's complaint, or else the first line of its own words.
func Explain(text string, complaint error) *Error {
	if usual := UsualCause(text, complaint); usual != nil {
		return usual
	}
	line, message := 1, strings.TrimPrefix(complaint.Error(), "yaml: ")
	if found := linePrefix.FindStringSubmatchIndex(message); found != nil {
		line, _ = strconv.Atoi(message[found[2]:found[3]]) // They are digits.
		message, _, _ = strings.Cut(message[found[1]:], "\n")
	}
	return &Error{line, "bad YAML: " + message}
}
