// Package document reads the YAML and JSON that steps carry, and compares it with objects.
package document

import (
	"errors"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/yamltext"
)

// Fields is a JSON object of any shape.
type Fields = map[string]any

// Error is a mistake in a document. Its line counts from 1 within the text that was parsed.
type Error = yamltext.Error

var separator = regexp.MustCompile(`^---\s*(#.*)?$`)

// Parse reads the documents in a text, with variables filled in. There is at least one.
func Parse(text string, variables Variables) ([]Fields, error) {
	text, restore := variables.shield(text)
	if mistake := yamltext.Check(text); mistake != nil {
		return nil, mistake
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
		return nil, &Error{Line: 1, Message: "the document is empty"}
	}
	return documents, nil
}

func parseOne(text string, linesBefore int) (Fields, error) {
	asJSON, err := yaml.YAMLToJSONStrict([]byte(text))
	if err != nil {
		mistake := yamltext.Explain(text, err)
		mistake.Line += linesBefore
		return nil, mistake
	}
	var value any
	if err := json.Unmarshal(asJSON, &value); err != nil {
		return nil, errors.Join(&Error{Line: linesBefore + 1, Message: "bad YAML"}, err)
	}
	fields, isObject := value.(Fields)
	if !isObject && value != nil {
		return nil, &Error{Line: linesBefore + 1, Message: `the document must be fields, one "name: value" to a line`}
	}
	return fields, nil
}
