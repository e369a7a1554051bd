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
	findings := Findings{Mistakes: k.CheckAt(nil, k.Self, document)}
	eachField(nil, k.Self, document, func(path Path, parent *Shape, _ any) {
		if parent.AllowsUndeclared(path.last()) {
			findings.Undeclared = append(findings.Undeclared, path.inAnyItem())
		}
	})
	return findings
}

// CheckFilter is Check for a document that is compared with what is stored, where some values are never written.
func (k Kind) CheckFilter(document map[string]any) Findings {
	findings := k.Check(document)
	eachField(nil, k.Self, document, func(path Path, parent *Shape, value any) {
		isZero := slices.Contains([]any{false, "", int64(0), 0.0}, value)
		if isZero && parent.Field(path.last()).OmitsZero {
			message := fmt.Sprintf("%s in %s is left out, and never %#v: write null", path, k.Name, value)
			findings.Mistakes = append(findings.Mistakes, Mistake{Path: path, Message: message})
		}
	})
	return findings
}

// eachField visits the fields of a value that its shape allows, at any depth.
func eachField(path Path, s *Shape, value any, visit func(path Path, parent *Shape, value any)) {
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if field := s.Field(name); field != nil {
				visit(path.To(name), s, value[name])
				eachField(path.To(name), field, value[name], visit)
			}
		}
	case []any:
		for n, item := range value {
			eachField(path.toItem(n), cmp.Or(s.Items, Anything), item, visit)
		}
	}
}

// CheckAt finds the mistakes in a value for a part of the kind.
func (k Kind) CheckAt(path Path, s *Shape, value any) (mistakes []Mistake) {
	written, _ := value.(string)
	if value == nil || strings.Contains(written, Unknown) {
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
			mistakes = append(mistakes, k.CheckAt(path.toItem(n), cmp.Or(s.Items, Anything), item)...)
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
