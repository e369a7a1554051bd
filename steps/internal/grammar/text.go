package grammar

import (
	"regexp"
	"strings"
)

var (
	quoted = regexp.MustCompile(`(?s)"` + quotedText + `"`)
	spaces = regexp.MustCompile(`[\s\p{Zs}]+`)
	hugged = regexp.MustCompile(` ?(=) ?| ([:,])`)
)

// Rewrite applies one function to the parts of a text outside quotes, and
// another to the parts inside.
func Rewrite(text string, outside, inside func(string) string) string {
	var result strings.Builder
	done := 0
	for _, span := range quoted.FindAllStringIndex(text, -1) {
		result.WriteString(outside(text[done:span[0]]) + `"` + inside(text[span[0]+1:span[1]-1]) + `"`)
		done = span[1]
	}
	return result.String() + outside(text[done:])
}

// Normalise removes the spacing that makes no difference, outside quotes.
func Normalise(text string) string {
	tidy := func(part string) string { return hugged.ReplaceAllString(spaces.ReplaceAllString(part, " "), "$1$2") }
	return strings.TrimSpace(Rewrite(text, tidy, func(part string) string { return part }))
}

// Skeleton is a text without its quoted values, to measure likeness by.
func Skeleton(text string) string {
	return Rewrite(Normalise(text), strings.ToLower, func(string) string { return "" })
}
