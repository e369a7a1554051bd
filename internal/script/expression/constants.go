package expression

import (
	"fmt"
	"reflect"
	"slices"

	celast "github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/seatrial/seatrial/internal/shape"
	"github.com/seatrial/seatrial/internal/spelling"
)

// checkConstants checks what a field is compared with, as if that were a document. This finds what
// types cannot tell: a value outside an enumeration, and a key that the object does not have.
func (t typed) checkConstants(node celast.Expr) []shape.Mistake {
	if node.Kind() != celast.CallKind {
		return nil
	}
	switch function, args := node.AsCall().FunctionName(), node.AsCall().Args(); function {
	case operators.Equals, operators.NotEquals:
		return append(t.checkEqual(function, args[0], args[1]), t.checkEqual(function, args[1], args[0])...)
	case operators.In:
		return t.checkIn(args[0], args[1])
	}
	return nil
}

func (t typed) checkEqual(function string, field, other celast.Expr) []shape.Mistake {
	at, value := t.locate(field), constant(other)
	if field.Kind() == celast.CallKind && field.AsCall().FunctionName() == "orValue" && len(operandsOf(field)) == 2 {
		// The field is also equal to its fallback, which need not suit it.
		fallback := constant(operandsOf(field)[1])
		if fallback == shape.Unknown || reflect.DeepEqual(fallback, value) {
			return nil
		}
		at = t.locate(operandsOf(field)[0])
	}
	switch {
	case value == nil && function == operators.Equals && !at.shape.Nullable:
		return []shape.Mistake{{Message: fmt.Sprintf("%s in %s is left out, and never null: use !has()", at.path, t.kind.Name)}}
	case value == "" && at.shape.Type == shape.String:
		// This is the usual way to ask whether a string is set.
		return nil
	}
	return t.kind.CheckAt(at.path, at.shape, value)
}

func (t typed) checkIn(item, container celast.Expr) []shape.Mistake {
	switch at := t.locate(container); {
	case at.shape.Type == shape.Object && isText(item):
		return t.checkName(at, textOf(item))
	case at.shape.Type == shape.List:
		return t.kind.CheckAt(at.item().path, at.item().shape, constant(item))
	case container.Kind() != celast.ListKind:
		return nil
	}
	// A list of the allowed values may rightly have more than this kind does.
	// It is wrong if the kind has none of them, or if one is a slip of the pen.
	at, choices := t.locate(item), container.AsList().Elements()
	var impossible []shape.Mistake
	for _, choice := range choices {
		mistakes := t.checkEqual(operators.In, item, choice)
		if len(mistakes) == 0 {
			continue
		}
		if isText(choice) && slices.ContainsFunc(at.shape.Enum, func(allowed string) bool { return spelling.Distance(allowed, textOf(choice)) <= 1 }) {
			return mistakes
		}
		impossible = append(impossible, mistakes[0])
	}
	if len(impossible) < len(choices) {
		return nil
	}
	return impossible
}

// constant returns a node as JSON, with shape.Unknown for each part that is worked out later.
func constant(node celast.Expr) any {
	switch node.Kind() {
	case celast.ListKind:
		items := []any{}
		for _, item := range node.AsList().Elements() {
			items = append(items, constant(item))
		}
		return items
	case celast.MapKind:
		fields := map[string]any{}
		for _, entry := range node.AsMap().Entries() {
			if key := entry.AsMapEntry().Key(); isText(key) {
				fields[textOf(key)] = constant(entry.AsMapEntry().Value())
			}
		}
		return fields
	case celast.LiteralKind:
		switch literal := node.AsLiteral().(type) {
		case types.Null:
			return nil
		case types.String, types.Bool, types.Int, types.Uint, types.Double:
			return literal.Value()
		}
	}
	return shape.Unknown
}
