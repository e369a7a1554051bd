// Package yamltext finds what is wrong with YAML in a user's terms: a limit that
// it passes, and the damage that pasting it from a ticket or a web page does.
package yamltext

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Error is a mistake at a line of a text.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Check finds what a parser would let pass in a text that a person wrote. Bad syntax is for its reader to report.
func Check(text string) *Error {
	var meter Meter
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			return nil
		}
		if err := meter.Add(&document); err != nil {
			return err
		}
		if err := findPasted(&document); err != nil {
			return err
		}
	}
}

const (
	noBreakSpace = "it has a no-break space: use a plain one"
	curlyQuotes  = `it has typographic quotes: write plain ones (")`
)

var (
	misspaced = regexp.MustCompile(`^-?\x{a0}|:\x{a0}|\x{a0}$`)
	misquoted = regexp.MustCompile(`^[“”„‘’«].*[“”‘’»]$`)
)

// findPasted looks at what is not in quotes. YAML takes both of these for part
// of a name or a value, and a filter with one would match nothing, in silence.
func findPasted(node *yaml.Node) *Error {
	switch plain := node.Kind == yaml.ScalarNode && node.Style == 0; {
	case plain && misspaced.MatchString(node.Value):
		return &Error{node.Line, "bad YAML: " + noBreakSpace}
	case plain && misquoted.MatchString(node.Value):
		return &Error{node.Line, "bad YAML: " + curlyQuotes + ", around these if they are meant"}
	}
	for _, child := range node.Content {
		if err := findPasted(child); err != nil {
			return err
		}
	}
	return nil
}
