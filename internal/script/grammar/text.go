package grammar

import (
	"regexp"
	"strings"
)

var (
	quoted = regexp.MustCompile(`(?s)"` + quotedText + `"`)
	spaces = regexp.MustCompile(`[\s\p{Zs}]+`)
	// particulars are an <object>, a quoted value and a number.
	particulars = regexp.MustCompile(`(?:\b[A-Z]\S+ )?""|\d+`)
	// needlessSpace is a space around an equals sign, or before a colon or a comma.
	needlessSpace = regexp.MustCompile(` ?(=) ?| ([:,])`)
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
	tidy := func(part string) string {
		return needlessSpace.ReplaceAllString(spaces.ReplaceAllString(part, " "), "$1$2")
	}
	return strings.TrimSpace(Rewrite(text, tidy, func(part string) string { return part }))
}

// Skeleton is a text without its kinds, names and numbers, to measure likeness by.
func Skeleton(text string) string {
	blank := Rewrite(Normalise(text), func(part string) string { return part }, func(string) string { return "" })
	return strings.ToLower(particulars.ReplaceAllString(blank, "_"))
}
