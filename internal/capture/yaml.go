package capture

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// leadingKeys come first, in this order. The rest follow by the alphabet.
var leadingKeys = []string{"apiVersion", "kind", "parent", "id", "type", "name", "namespace", "metadata", "spec", "status", "reason"}

// plainText has no character that needs quotes or an escape.
var plainText = regexp.MustCompile(`^[\w./$][\w./{} -]*$`)

// oldBoolean matches what steps read as true or false, by YAML 1.1, and the encoder does not.
var oldBoolean = regexp.MustCompile(`^(?i:y|n|yes|no|on|off)$`)

// flowWidth is the longest map or list to put on one line.
const flowWidth = 100

// asYAML writes documents as a person would, short maps and lists on one line, and fit for a doc string.
func asYAML(documents []Fields) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	for _, fields := range documents {
		// Kits give typed slices and maps. None of this can fail for what came from JSON or a kit.
		var plain any
		asJSON, _ := json.Marshal(fields)
		_ = kjson.Unmarshal(asJSON, &plain)
		node, _ := nodeOf(plain)
		node.Style = 0
		_ = encoder.Encode(node)
	}
	_ = encoder.Close()
	// Gherkin would take three escaped quotes for its own escape of the doc string's fence.
	return strings.ReplaceAll(text.String(), `\"\"\"`, `\"\"\x22`)
}

// nodeOf also returns about how wide the value is on one line.
func nodeOf(value any) (node *yaml.Node, width int) {
	var members []any
	switch v := value.(type) {
	case Fields:
		node = &yaml.Node{Kind: yaml.MappingNode}
		for _, key := range slices.SortedFunc(maps.Keys(v), compareKeys) {
			members = append(members, key, v[key])
		}
	case []any:
		node, members = &yaml.Node{Kind: yaml.SequenceNode}, v
	default:
		node = &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: fmt.Sprint(value)}
		if text, isText := value.(string); !isText {
			asJSON, _ := json.Marshal(value) // A number, a boolean or null.
			node.Style, node.Value = 0, string(asJSON)
		} else if plainText.MatchString(text) && !oldBoolean.MatchString(text) {
			// With the tag, the encoder adds quotes where it would read back something other than text.
			node.Style, node.Tag = 0, "!!str"
		}
		return node, len(node.Value)
	}
	for _, member := range members {
		inner, innerWidth := nodeOf(member)
		node.Content, width = append(node.Content, inner), width+innerWidth+2
	}
	if width <= flowWidth {
		node.Style = yaml.FlowStyle
	}
	return node, width
}

func compareKeys(a, b string) int {
	place := func(key string) uint { return uint(slices.Index(leadingKeys, key)) } // Absent is -1, and so last.
	return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(a, b))
}
