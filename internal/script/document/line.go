package document

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Line returns the line of a text, from 1, at which one of its documents has the value at
// a path. The index of a list item is written as "[0]". Where the path cannot be followed,
// as through an alias, the line is that of the last step that could.
func Line(text string, index int, path []string) int {
	// The braces of a variable would not parse between those of an object.
	text = variable.ReplaceAllString(text, "variable")
	var root yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); index >= 0; {
		if decoder.Decode(&root) != nil {
			return 1
		}
		// Parse leaves out the documents that are empty.
		if len(root.Content) > 0 && root.Content[0].Kind == yaml.MappingNode {
			index--
		}
	}
	node := root.Content[0]
	line := node.Line
	for _, step := range path {
		label, value := child(node, step)
		if value == nil {
			break
		}
		line, node = label.Line, value
	}
	return line
}

// child returns a field's name and value, or an item as both.
func child(node *yaml.Node, step string) (label, value *yaml.Node) {
	if node.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(node.Content, 2) {
			if pair[0].Value == step {
				return pair[0], pair[1]
			}
		}
		return nil, nil
	}
	for n, item := range node.Content {
		if fmt.Sprintf("[%d]", n) == step {
			return item, item
		}
	}
	return nil, nil
}
