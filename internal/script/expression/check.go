package expression

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common"
	celast "github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/seatrial/seatrial/internal/script/memo"
	"github.com/seatrial/seatrial/internal/shape"
)

type question struct {
	source string
	kind   shape.Kind
	isTest bool
}

var (
	declared = memo.New(256, declare)
	answers  = memo.New(4096, check)
)

// Check finds the fields that an expression reads and a kind does not have, and the
// values that it uses as what they are not. Bad syntax is for Compile to report.
//
// The expression still runs on plain JSON. Only the check knows the types.
func Check(source string, kind shape.Kind) shape.Findings {
	return answer(question{source, kind, false})
}

// CheckTest is Check for an expression that must be true or false.
func CheckTest(source string, kind shape.Kind) shape.Findings {
	return answer(question{source, kind, true})
}

func answer(q question) shape.Findings {
	findings, err := answers.Get(q)
	if err != nil {
		return shape.Findings{Mistakes: []shape.Mistake{{Message: fmt.Sprintf("CEL cannot be checked for %s: %v", q.kind.Name, err)}}}
	}
	return findings
}

func check(q question) (shape.Findings, error) {
	d, err := declared.Get(q.kind)
	if err != nil {
		return shape.Findings{}, err
	}
	base, _ := Object() // declare has seen it work.
	parsed, issues := base.Parse(q.source)
	if len(issues.Errors()) > 0 {
		return shape.Findings{}, nil
	}
	celast.PostOrderVisit(parsed.NativeRep().Expr(), celast.NewExprVisitor(keepType))
	tree, complaints := checker.Check(parsed.NativeRep(), parsed.Source(), d.env)
	t := typed{tree, d, q.kind}

	var mistakes []shape.Mistake
	celast.PostOrderVisit(tree.Expr(), celast.NewExprVisitor(func(node celast.Expr) {
		found := t.checkConstants(node)
		for _, complaint := range complaints.GetErrors() {
			if complaint.ExprID == node.ID() && len(found) == 0 {
				found = t.mistakesOf(node, complaint)
			}
		}
		mistakes = append(mistakes, found...)
	}))
	if result := t.typeOf(tree.Expr()); q.isTest && len(mistakes) == 0 && !isDynamic(result) && result.Kind() != types.BoolKind {
		mistakes = append(mistakes, shape.Mistake{Message: fmt.Sprintf("it gives %s, not true or false", describe(result))})
	}
	return shape.Findings{Mistakes: mistakes, Undeclared: t.undeclared()}, nil
}

// undeclared returns the paths within self of the names that the kind allows and does not list.
func (t typed) undeclared() (paths []shape.Path) {
	celast.PostOrderVisit(t.tree.Expr(), celast.NewExprVisitor(func(node celast.Expr) {
		operand, name, _ := selection(node)
		if node.Kind() == celast.CallKind && node.AsCall().FunctionName() == operators.In && isText(node.AsCall().Args()[0]) {
			operand, name = node.AsCall().Args()[1], textOf(node.AsCall().Args()[0])
		}
		if operand == nil {
			return
		}
		if at := t.locate(operand); len(at.path) > 0 && at.path[0] == "self" && at.shape.AllowsUndeclared(name) {
			paths = append(paths, at.path.To(name)[1:])
		}
	}))
	return paths
}

// keepType rewrites two forms after which the checker would lose the type of an object:
// x['a'] becomes x.a, and x.orValue({}) becomes x.value(). The tree is never evaluated.
func keepType(node celast.Expr) {
	if node.Kind() != celast.CallKind {
		return
	}
	call, factory := node.AsCall(), celast.NewExprFactory()
	switch function, args := call.FunctionName(), call.Args(); {
	case function == operators.Index && isText(args[1]):
		node.SetKindCase(factory.NewSelect(node.ID(), args[0], textOf(args[1])))
	case function == operators.OptIndex && isText(args[1]):
		node.SetKindCase(factory.NewCall(node.ID(), operators.OptSelect, args...))
	case function == "orValue" && call.IsMemberFunction() && len(args) == 1 && args[0].Kind() == celast.MapKind && args[0].AsMap().Size() == 0:
		node.SetKindCase(factory.NewMemberCall(node.ID(), "value", call.Target()))
	}
}

func isText(node celast.Expr) bool {
	return node.Kind() == celast.LiteralKind && node.AsLiteral().Type() == types.StringType
}

func textOf(node celast.Expr) string { return string(node.AsLiteral().(types.String)) }

// typed is an expression that has been through the checker, with or without complaints.
type typed struct {
	tree     *celast.AST
	declared *declarations
	kind     shape.Kind
}

func (t typed) typeOf(node celast.Expr) *types.Type { return t.tree.GetType(node.ID()) }

// mistakesOf turns a complaint of the checker into a mistake, unless the expression is sound on JSON.
// The checker goes on after a complaint as if the node could be anything, so nothing else follows from it.
func (t typed) mistakesOf(node celast.Expr, complaint *common.Error) []shape.Mistake {
	message := complaint.Message
	switch {
	case strings.HasPrefix(message, "undefined field"):
		operand, name, _ := selection(node)
		return t.checkName(t.locate(operand), name)
	case strings.HasPrefix(message, "undeclared reference") && strings.Contains(message, shape.Unknown):
		return nil
	case strings.Contains(message, "cannot be range of a comprehension") && t.typeOf(node).Kind() == types.StructKind:
		return nil
	case strings.HasPrefix(message, "found no matching overload") && t.worksOnJSON(node):
		return nil
	}
	for _, operand := range append(operandsOf(node), node) {
		if at := t.locate(operand); at.shape.Type != shape.Any {
			message += fmt.Sprintf("; %s in %s is %s", at.path, t.kind.Name, at.shape.Type)
		}
	}
	return []shape.Mistake{{Message: message}}
}

func (t typed) checkName(at place, name string) []shape.Mistake {
	if at.shape.Field(name) != nil || strings.Contains(name, shape.Unknown) {
		return nil
	}
	return []shape.Mistake{t.kind.NoSuchField(at.path, at.shape, name)}
}

// locate returns the place in the kind that a node reads. Its shape is Anything if there is no telling.
func (t typed) locate(node celast.Expr) place {
	if at, isObject := t.declared.objects[required(t.typeOf(node)).TypeName()]; isObject {
		return at
	}
	if node.Kind() == celast.IdentKind && node.AsIdent() == "self" {
		return place{shape.Path{"self"}, t.kind.Self}
	}
	if operand, name, selects := selection(node); selects {
		at := t.locate(operand)
		return place{at.path.To(name), cmp.Or(at.shape.Field(name), shape.Anything)}
	}
	if node.Kind() == celast.CallKind {
		switch node.AsCall().FunctionName() {
		case operators.Index, operators.OptIndex:
			return t.locate(operandsOf(node)[0]).item()
		case "value":
			return t.locate(operandsOf(node)[0])
		}
	}
	return place{shape: shape.Anything}
}

// selection takes x.a and x.?a apart. For has(x.a) it gives the parts too, but that selects nothing.
func selection(node celast.Expr) (operand celast.Expr, name string, selects bool) {
	switch {
	case node.Kind() == celast.SelectKind:
		return node.AsSelect().Operand(), node.AsSelect().FieldName(), !node.AsSelect().IsTestOnly()
	case node.Kind() == celast.CallKind && node.AsCall().FunctionName() == operators.OptSelect:
		return node.AsCall().Args()[0], textOf(node.AsCall().Args()[1]), true
	}
	return nil, "", false
}

// operandsOf returns what a call or a selection works on, with a method's receiver first.
func operandsOf(node celast.Expr) []celast.Expr {
	switch {
	case node.Kind() == celast.SelectKind:
		return []celast.Expr{node.AsSelect().Operand()}
	case node.Kind() != celast.CallKind:
		return nil
	case node.AsCall().IsMemberFunction():
		return append([]celast.Expr{node.AsCall().Target()}, node.AsCall().Args()...)
	}
	return slices.Clone(node.AsCall().Args())
}

func describe(t *types.Type) string {
	if t.Kind() == types.StructKind {
		return string(shape.Object)
	}
	return "a value of the type " + t.String()
}
