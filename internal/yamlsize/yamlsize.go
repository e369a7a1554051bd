// Package yamlsize refuses YAML that would cost far more than its length once it is read.
// The parsers count the nodes that aliases add, but not their bytes.
package yamlsize

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// MaxDepth bounds nesting. The deepest CRDs in use reach about 50.
	MaxDepth = 200
	// MaxAliased bounds the bytes that aliases add to one text.
	MaxAliased = 4 << 20

	nodeBytes = 8
)

// Error is a limit that was passed.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Check measures every document of a text, as far as it is YAML. Bad syntax is for its reader to explain.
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
	}
}

// Meter measures the documents of one text. The zero value works.
type Meter struct {
	aliased int
	anchors map[*yaml.Node]extent
}

type extent struct{ bytes, depth int }

// Add measures a document, in time that follows its length as written.
func (m *Meter) Add(document *yaml.Node) *Error {
	if m.anchors == nil {
		m.anchors = map[*yaml.Node]extent{}
	}
	_, err := m.measure(document, -1)
	return err
}

func (m *Meter) measure(node *yaml.Node, above int) (extent, *Error) {
	whole := extent{bytes: nodeBytes + len(node.Value)}
	if node.Kind == yaml.AliasNode {
		var complete bool
		if whole, complete = m.anchors[node.Alias]; !complete {
			return whole, &Error{node.Line, fmt.Sprintf("the alias *%s is inside its own anchor: write the value out", node.Value)}
		}
		if m.aliased += whole.bytes; m.aliased > MaxAliased {
			return whole, &Error{node.Line, fmt.Sprintf("aliases add more than the limit of %d MiB to this YAML: use fewer, or split it", MaxAliased>>20)}
		}
	}
	if above+whole.depth > MaxDepth {
		return whole, &Error{node.Line, fmt.Sprintf("this YAML is nested deeper than the limit of %d levels: flatten it", MaxDepth)}
	}
	for _, child := range node.Content {
		part, err := m.measure(child, above+1)
		if err != nil {
			return whole, err
		}
		whole = extent{whole.bytes + part.bytes, max(whole.depth, part.depth+1)}
	}
	if node.Anchor != "" {
		m.anchors[node] = whole
	}
	return whole, nil
}
