package manifests

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/seatrial/seatrial/internal/source"
	"github.com/seatrial/seatrial/internal/yamltext"
)

// Document is one manifest in a file.
type Document struct {
	Path, Kind string
	Line       int

	json []byte
}

// Mistake returns an error that points at the document.
func (d Document) Mistake(message string) error {
	return &source.Error{Path: d.Path, Line: d.Line, Message: message}
}

func (d Document) decode(into any) error {
	if err := json.Unmarshal(d.json, into); err != nil {
		return d.Mistake(fmt.Sprintf("this is not a well-formed %s: %v", d.Kind, err))
	}
	return nil
}

// Parse returns the documents of some kinds in the text of a file. It passes over
// all others, since a folder may also hold a kustomization, or patches.
func Parse(path, text string, kinds []string) (found []Document, _ error) {
	inFile := func(mistake *yamltext.Error) error {
		return &source.Error{Path: path, Line: mistake.Line, Message: mistake.Message}
	}
	var meter yamltext.Meter
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var node yaml.Node
		err := decoder.Decode(&node)
		if errors.Is(err, io.EOF) {
			return found, nil
		}
		if err != nil {
			return nil, inFile(yamltext.Explain(text, err))
		}
		if pastLimit := meter.Add(&node); pastLimit != nil {
			return nil, inFile(pastLimit)
		}
		var head struct{ Kind string }
		if node.Decode(&head) != nil || !slices.Contains(kinds, head.Kind) {
			continue
		}
		d := Document{Path: path, Kind: head.Kind, Line: node.Content[0].Line}
		if d.json, err = asJSON(&node); err != nil {
			return nil, inFile(yamltext.Explain(text, err))
		}
		found = append(found, d)
	}
}

func asJSON(node *yaml.Node) ([]byte, error) {
	var fields map[string]any
	if err := node.Decode(&fields); err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}
