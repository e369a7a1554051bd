package shape

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// AnyItem is the step of a path that stands for every item of a list, or every value of a map.
const AnyItem = "[*]"

// Path leads to a value. The index of a list item is written as "[0]".
type Path []string

// To returns the path of a field or an item.
func (p Path) To(step string) Path { return append(slices.Clip(p), step) }

func (p Path) String() string { return strings.ReplaceAll(strings.Join(p, "."), ".[", "[") }

func (p Path) toItem(n int) Path { return p.To(fmt.Sprintf("[%d]", n)) }

func (p Path) last() string { return p[len(p)-1] }

// inAnyItem returns the path with AnyItem for each index.
func (p Path) inAnyItem() (general Path) {
	for _, step := range p {
		if strings.HasPrefix(step, "[") {
			step = AnyItem
		}
		general = append(general, step)
	}
	return general
}

// NamesIn returns the names of the fields that a JSON value has at the path.
func (p Path) NamesIn(value any) (names []string) {
	fields, _ := value.(map[string]any)
	switch {
	case len(p) == 0:
		return slices.Collect(maps.Keys(fields))
	case p[0] != AnyItem:
		return p[1:].NamesIn(fields[p[0]])
	}
	items, _ := value.([]any)
	for _, item := range slices.AppendSeq(slices.Clip(items), maps.Values(fields)) {
		names = append(names, p[1:].NamesIn(item)...)
	}
	return names
}
