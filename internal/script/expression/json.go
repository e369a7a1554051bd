package expression

import (
	"slices"
	"strings"

	celast "github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
)

// worksOnJSON reports whether a call that fits none of its function's declarations is sound all the
// same. When it runs, an object is a map, numbers of any type compare, and lists may be mixed.
func (t typed) worksOnJSON(call celast.Expr) bool {
	var operands []*types.Type
	for _, operand := range operandsOf(call) {
		operands = append(operands, t.typeOf(operand))
	}
	if len(operands) == 0 {
		return false
	}
	first, last := operands[0], operands[len(operands)-1]
	switch function := call.AsCall().FunctionName(); {
	case function == operators.Equals, function == operators.NotEquals:
		return canEqual(first, last)
	case function == operators.In && last.Kind() == types.ListKind:
		return canEqual(first, last.Parameters()[0])
	case function == operators.In:
		return last.Kind() == types.StructKind && canEqual(first, types.StringType)
	case function == operators.Index, function == operators.OptIndex:
		return required(first).Kind() == types.StructKind && canEqual(last, types.StringType)
	case function == overloads.Size:
		return first.Kind() == types.StructKind
	case function == operators.Conditional:
		return canEqual(first, types.BoolType)
	case function == "orValue", function == "or":
		return isOptional(first)
	case function == operators.Add, function == "flatten":
		return first.Kind() == types.ListKind && last.Kind() == types.ListKind
	case strings.HasPrefix(function, "sets."):
		return first.Kind() == types.ListKind && canEqual(first, last)
	}
	return false
}

// canEqual reports whether values of two types can ever be equal.
func canEqual(a, b *types.Type) bool {
	both := func(kinds ...types.Kind) bool {
		return slices.Contains(kinds, a.Kind()) && slices.Contains(kinds, b.Kind())
	}
	switch {
	case isDynamic(a), isDynamic(b), a.Kind() == types.NullTypeKind, b.Kind() == types.NullTypeKind:
		return true
	case both(types.ListKind), isOptional(a) && isOptional(b):
		return canEqual(a.Parameters()[0], b.Parameters()[0])
	case both(types.MapKind):
		return canEqual(a.Parameters()[1], b.Parameters()[1])
	}
	return a.Kind() == b.Kind() || both(types.IntKind, types.UintKind, types.DoubleKind) || both(types.StructKind, types.MapKind)
}

func isDynamic(t *types.Type) bool {
	return t.Kind() == types.DynKind || t.Kind() == types.ErrorKind
}

func isOptional(t *types.Type) bool { return t.TypeName() == types.OptionalType.TypeName() }

// required returns the type of the value in an optional, or else the type itself.
func required(t *types.Type) *types.Type {
	if isOptional(t) && len(t.Parameters()) == 1 {
		return t.Parameters()[0]
	}
	return t
}
