package yamltext

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

const (
	// MaxDepth bounds nesting. The deepest CRDs in use reach about 50.
	MaxDepth = 200
	// MaxAliased bounds the bytes that aliases add to one text.
	MaxAliased = 4 << 20

	nodeBytes = 8
)

// Meter refuses the documents of one text if they would cost far more than their length once they
// are read. The parsers count the nodes that aliases add, but not their bytes. The zero value works.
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
		whole, complete = m.anchors[node.Alias]
		if !complete {
			return whole, &Error{node.Line, fmt.Sprintf("the alias *%s is inside its own anchor: write the value out", node.Value)}
		}
		m.aliased += whole.bytes
		if m.aliased > MaxAliased {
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
