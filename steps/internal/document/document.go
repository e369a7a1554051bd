// Package document reads the YAML and JSON that steps carry, and compares it with objects.
package document

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/yamlsize"
)

// Fields is a JSON object of any shape.
type Fields = map[string]any

// Error is a mistake in a document.
type Error struct {
	// Line counts from 1 within the text that was parsed.
	Line    int
	Message string
}

func (e *Error) Error() string { return e.Message }

var (
	separator  = regexp.MustCompile(`^---\s*(#.*)?$`)
	lineNumber = regexp.MustCompile(`line (\d+): `)
	tabIndent  = regexp.MustCompile(`(?m)^ *\t`)
)

// Parse reads the documents in a text, with variables filled in. There is at least one.
func Parse(text string, variables Variables) ([]Fields, error) {
	text, restore := variables.shield(text)
	if past := yamlsize.Check(text); past != nil {
		return nil, &Error{past.Line, past.Message}
	}
	var documents []Fields
	lines := append(strings.Split(text, "\n"), "---")
	start := 0
	for end, line := range lines {
		if !separator.MatchString(line) {
			continue
		}
		fields, err := parseOne(strings.Join(lines[start:end], "\n")+"\n", start)
		if err != nil {
			return nil, err
		}
		if fields != nil {
			documents = append(documents, restore(fields).(Fields))
		}
		start = end + 1
	}
	if len(documents) == 0 {
		return nil, &Error{1, "the document is empty"}
	}
	return documents, nil
}

func parseOne(text string, linesBefore int) (Fields, error) {
	asJSON, err := yaml.YAMLToJSONStrict([]byte(text))
	if err != nil {
		return nil, explain(err, text, linesBefore)
	}
	var value any
	if err := json.Unmarshal(asJSON, &value); err != nil {
		return nil, errors.Join(&Error{linesBefore + 1, "bad YAML"}, err)
	}
	fields, isObject := value.(Fields)
	if !isObject && value != nil {
		return nil, &Error{linesBefore + 1, `the document must be fields, one "name: value" to a line`}
	}
	return fields, nil
}

func explain(err error, text string, linesBefore int) *Error {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if found := lineNumber.FindStringSubmatchIndex(message); found != nil {
		line, _ = strconv.Atoi(message[found[2]:found[3]])
		message, _, _ = strings.Cut(message[found[1]:], "\n")
	}
	if tab := tabIndent.FindStringIndex(text); tab != nil && !strings.HasPrefix(strings.TrimSpace(text), "{") {
		line, message = 1+strings.Count(text[:tab[0]], "\n"), "it is indented with a tab, which YAML forbids: use spaces"
	}
	return &Error{linesBefore + line, fmt.Sprintf("bad YAML: %s", message)}
}
