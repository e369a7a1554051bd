package expression

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common/decls"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/seatrial/seatrial/internal/shape"
)

// place is a value within a kind.
type place struct {
	path  shape.Path
	shape *shape.Shape
}

// declarations tell CEL's type checker about one kind.
type declarations struct {
	env *checker.Env
	// objects holds the place of each object type, by its name.
	objects map[string]place
}

func declare(kind shape.Kind) (*declarations, error) {
	base, err := Object()
	if err != nil {
		return nil, err
	}
	d := &declarations{objects: map[string]place{}}
	self := d.typeOf(place{shape.Path{"self"}, kind.Self})
	attached := d.typeOf(place{shape.Path{"attached"}, &shape.Shape{Type: shape.List, Items: cmp.Or(kind.Attached, shape.Anything)}})
	provider, err := apiservercel.NewDeclTypeProvider(self, attached).WithTypeProvider(base.CELTypeProvider())
	if err != nil {
		return nil, err
	}
	if d.env, err = checker.NewEnv(base.Container, provider, checker.CrossTypeNumericComparisons(true)); err != nil {
		return nil, err
	}
	variables := slices.DeleteFunc(slices.Clone(base.Variables()), func(v *decls.VariableDecl) bool { return v.Name() == "self" })
	variables = append(variables,
		decls.NewVariable("self", self.CelType()), decls.NewVariable("attached", attached.CelType()), decls.NewVariable(shape.Unknown, cel.DynType))
	return d, errors.Join(d.env.AddIdents(variables...), d.env.AddFunctions(slices.Collect(maps.Values(base.Functions()))...))
}

// typeOf declares a value as the JSON that an expression is given. So, unlike in a
// validation rule, times and bytes are strings, and the names of fields are not escaped.
func (d *declarations) typeOf(at place) *apiservercel.DeclType {
	switch s := at.shape; {
	case s.Type == shape.String:
		return apiservercel.StringType
	case s.Type == shape.Integer:
		return apiservercel.IntType
	case s.Type == shape.Boolean:
		return apiservercel.BoolType
	case s.Type == shape.List:
		return apiservercel.NewListType(d.typeOf(at.item()), math.MaxInt64)
	case s.Type == shape.Object && len(s.Fields) == 0 && s.Others != nil:
		return apiservercel.NewMapType(apiservercel.StringType, d.typeOf(at.item()), math.MaxInt64)
	case s.Type == shape.Object:
		fields := map[string]*apiservercel.DeclField{}
		for name, field := range s.Fields {
			fields[name] = apiservercel.NewDeclField(name, d.typeOf(place{at.path.To(name), field}), false, nil, nil)
		}
		// The checker would read self.spec as the name of a type, if there were one.
		name := "<" + at.path.String() + ">"
		d.objects[name] = at
		return apiservercel.NewObjectType(name, fields)
	}
	// This goes for a number too: it is an int whenever it is whole.
	return apiservercel.DynType
}

// item returns the place of any item of a list, or any value of a map.
func (p place) item() place {
	return place{p.path.To(shape.AnyItem), cmp.Or(p.shape.Items, p.shape.Others, shape.Anything)}
}
