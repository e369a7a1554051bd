// Package expression checks and evaluates the CEL in steps.
package expression

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	celast "github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/ext"
	"github.com/google/cel-go/interpreter"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/memo"
)

// costLimit is ten times what Kubernetes allows one validation rule.
const costLimit = 10_000_000

// ErrMissing marks an expression that read a field or an item that is not there.
var ErrMissing = errors.New("a field is missing")

var errCostly = fmt.Errorf("it costs more than the limit of %d steps for CEL: nest fewer loops", costLimit)

// Scope says which variables an expression may use.
type Scope func() (*cel.Env, error)

var (
	// Object has self.
	Object = scope()
	// Resource has self and attached.
	Resource = scope(cel.Variable("attached", cel.ListType(cel.DynType)))
)

func scope(more ...cel.EnvOption) Scope {
	return sync.OnceValues(func() (*cel.Env, error) {
		return cel.NewEnv(append(more, cel.Variable("self", cel.DynType), cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true),
			ext.Strings(), ext.Lists(), ext.Sets(), ext.Encoders())...)
	})
}

// Subject is what an expression is about.
type Subject struct {
	Self     document.Fields
	Attached []document.Fields
}

// Expression is compiled CEL.
type Expression struct {
	ast     *cel.Ast
	program cel.Program
	// costly is set once it has passed the limit, so that a step that waits does not pay that again and again.
	costly bool
}

type compilation struct {
	source string
	env    *cel.Env
}

var compiled = memo.New(4096, compile)

// Compile checks what can be checked of an expression without knowing the kind that it is about.
func Compile(source string, in Scope) (*Expression, error) {
	env, err := in()
	if err != nil {
		return nil, err
	}
	e, err := compiled.Get(compilation{source, env})
	if err != nil {
		return nil, err
	}
	return &e, nil
}

func compile(c compilation) (Expression, error) {
	source, env := c.source, c.env
	ast, issues := env.Compile(source)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		if strings.ContainsAny(first.Message, "“”„‘’") {
			first.Message = "it has typographic quotes: write plain ones (')"
		}
		return Expression{}, fmt.Errorf("bad CEL at character %d of %q: %s", first.Location.Column()+1, source, first.Message)
	}
	program, err := env.Program(ast, cel.CostLimit(costLimit))
	return Expression{ast: ast, program: program}, err
}

// CompileTest is Compile for an expression that must be true or false.
func CompileTest(source string, in Scope) (*Expression, error) {
	e, err := Compile(source, in)
	if err == nil && e.ast.OutputType() != cel.BoolType && e.ast.OutputType() != cel.DynType {
		return nil, fmt.Errorf("bad CEL: %q gives a %s, not true or false", source, e.ast.OutputType())
	}
	return e, err
}

// Value evaluates the expression to a JSON value.
func (e *Expression) Value(subject Subject) (any, error) {
	if e.costly {
		return nil, errCostly
	}
	result, _, err := e.program.Eval(map[string]any{"self": subject.Self, "attached": subject.Attached})
	if _, overLimit := errors.AsType[interpreter.EvalCancelledError](err); overLimit {
		e.costly = true
		return nil, errCostly
	}
	if err != nil {
		return nil, markMissing(err)
	}
	if whole, ok := result.(types.Int); ok {
		return int64(whole), nil
	}
	native, err := result.ConvertToNative(reflect.TypeFor[*structpb.Value]())
	if err != nil {
		return nil, markMissing(err)
	}
	return native.(*structpb.Value).AsInterface(), nil
}

// absence matches how CEL says that a field or an item is not there. Its errors have no types.
var absence = regexp.MustCompile(`^(no such key|index out of bounds|index '-?\d+' out of range|optional\.none\(\) dereference)`)

func markMissing(err error) error {
	if absence.MatchString(err.Error()) {
		return fmt.Errorf("%w (%w)", ErrMissing, err)
	}
	return err
}

// Test evaluates the expression to true or false.
func (e *Expression) Test(subject Subject) (bool, error) {
	value, err := e.Value(subject)
	holds, isBool := value.(bool)
	if err == nil && !isBool {
		err = fmt.Errorf("it gives %s, not true or false", document.Brief(value))
	}
	return holds, err
}

// Readings shows the value of each field of self that the expression reads.
func (e *Expression) Readings(subject Subject) []string {
	var readings []string
	seen := map[string]bool{}
	var visit func(celast.NavigableExpr)
	visit = func(node celast.NavigableExpr) {
		path := pathOf(node)
		if path == "" {
			for _, child := range node.Children() {
				visit(child)
			}
			return
		}
		if field, err := Compile(path, Object); err == nil && !seen[path] {
			seen[path] = true
			if value, err := field.Value(subject); err == nil {
				readings = append(readings, path+" is "+document.Brief(value))
			} else {
				readings = append(readings, path+" is missing")
			}
		}
	}
	visit(celast.NavigateAST(e.ast.NativeRep()))
	return readings
}

// pathOf returns "self.a.b" for a node that selects just that, and otherwise "".
func pathOf(node celast.Expr) string {
	if node.Kind() != celast.SelectKind {
		return ""
	}
	operand := node.AsSelect().Operand()
	parent := pathOf(operand)
	if operand.Kind() == celast.IdentKind && operand.AsIdent() == "self" {
		parent = "self"
	}
	if parent == "" {
		return ""
	}
	return parent + "." + node.AsSelect().FieldName()
}
