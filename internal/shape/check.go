package shape

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// Unknown stands in a text for a variable that has no value yet. A name or
// a value that contains it passes every check. It is a word to both YAML and CEL.
const Unknown = "seatrial_unknown"

// Mistake is a name or a value that a kind cannot have.
type Mistake struct {
	Path    Path
	Message string
	// Distance says how far an unknown field is from the nearest known one. It is zero for a wrong value.
	Distance int
}

func (m Mistake) Error() string { return m.Message }

// Findings are what a check makes of a document or an expression.
type Findings struct {
	Mistakes []Mistake
	// Undeclared holds the names that could not be checked, since any name is allowed there:
	// the keys of maps, and the fields of an object whose schema keeps unknown ones.
	Undeclared []Path
}

// Check checks a document that has some of a kind's fields. A null suits any field that exists.
func (k Kind) Check(document map[string]any) Findings {
	return Findings{k.CheckAt(nil, k.Self, document), undeclared(nil, k.Self, document)}
}

func undeclared(path Path, s *Shape, value any) (paths []Path) {
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if s.AllowsUndeclared(name) {
				paths = append(paths, path.To(name))
			}
			if field := s.Field(name); field != nil {
				paths = append(paths, undeclared(path.To(name), field, value[name])...)
			}
		}
	case []any:
		for _, item := range value {
			paths = append(paths, undeclared(path.To(AnyItem), cmp.Or(s.Items, Anything), item)...)
		}
	}
	return paths
}

// CheckAt finds the mistakes in a value for a part of the kind.
func (k Kind) CheckAt(path Path, s *Shape, value any) (mistakes []Mistake) {
	if written, isString := value.(string); value == nil || isString && strings.Contains(written, Unknown) {
		return nil
	}
	if s.Type == Any && isConditionStatus(path) {
		s = text
	}
	if !s.Type.allows(typeOf(value)) {
		return []Mistake{k.wrongType(path, s, value)}
	}
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			switch field := s.Field(name); {
			case field != nil:
				mistakes = append(mistakes, k.CheckAt(path.To(name), field, value[name])...)
			case !strings.Contains(name, Unknown):
				mistakes = append(mistakes, k.NoSuchField(path, s, name))
			}
		}
	case []any:
		for n, item := range value {
			mistakes = append(mistakes, k.CheckAt(path.To(fmt.Sprintf("[%d]", n)), cmp.Or(s.Items, Anything), item)...)
		}
	case string:
		if s.Enum != nil && !slices.Contains(s.Enum, value) {
			mistakes = append(mistakes, k.outsideEnum(path, s, value))
		}
	}
	return mistakes
}

// isConditionStatus knows the one field that is a string by convention, even where a schema is silent.
func isConditionStatus(path Path) bool {
	return len(path) == 4 && path[0] == "status" && path[1] == "conditions" && path[3] == "status"
}

func typeOf(value any) Type {
	switch value := value.(type) {
	case map[string]any:
		return Object
	case []any:
		return List
	case string:
		return String
	case bool:
		return Boolean
	case float64:
		if value != math.Trunc(value) {
			return Number
		}
	}
	return Integer
}

func (t Type) allows(actual Type) bool {
	switch t {
	case Any:
		return true
	case Number:
		return actual == Number || actual == Integer
	case StringOrNumber:
		return actual == String || Number.allows(actual)
	}
	return t == actual
}
