package profile

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/internal/harness/feature"
)

var linePrefix = regexp.MustCompile(`line (\d+): `)

// usualCauses are those that the parser's own words do not name.
var usualCauses = []struct {
	pattern *regexp.Regexp
	// parserSays must be in its message, for a pattern that sound YAML can match too.
	parserSays, cause string
}{
	{regexp.MustCompile("(?m)^```"), "", "remove the Markdown fence around it"},
	{regexp.MustCompile(`(?m)^ *\t`), "", "it is indented with a tab, which YAML forbids: use spaces"},
	{regexp.MustCompile(`(?m)(^ *|:)\x{a0}`), "", "it has a no-break space: use a plain one"},
	{regexp.MustCompile(`(?m)^[^#\n]*[\[{,] *[^"'\n,]*\$\{`), "expected ','", "between [ ] or { }, a value with a ${VARIABLE} needs quotes"},
}

func syntaxError(path, text string, cause error) error {
	line, message := 0, strings.TrimPrefix(cause.Error(), "yaml: ")
	if found := linePrefix.FindStringSubmatchIndex(message); found != nil {
		line, _ = strconv.Atoi(message[found[2]:found[3]]) // They are digits.
		message = message[found[1]:]
	}
	for _, usual := range usualCauses {
		if at := usual.pattern.FindStringIndex(text); at != nil && strings.Contains(message, usual.parserSays) {
			line, message = 1+strings.Count(text[:at[0]], "\n"), usual.cause
			break
		}
	}
	return &feature.Error{Path: path, Line: line, Message: "bad YAML: " + message}
}
