// Package shape knows which fields a kind of object or cloud resource can have,
// and finds the places where a document names others or gives them impossible values.
//
// A shape comes from a CRD's schema or from a Go type. It holds only names, types and
// enumerations: a filter or a patch is partial, so what a schema requires does not apply.
package shape

import (
	"maps"
	"slices"
	"strings"
)

// Type is the sort of a JSON value, in the words of a message.
type Type string

// The sorts of value.
const (
	Any     Type = "anything"
	Object  Type = "an object"
	List    Type = "a list"
	String  Type = "a string"
	Integer Type = "an integer"
	Number  Type = "a number"
	Boolean Type = "a boolean"
	// StringOrNumber is a quantity, or Kubernetes' int-or-string.
	StringOrNumber Type = "a string or a number"
)

// Shape describes a JSON value. It is shared, and never changes once it is made.
type Shape struct {
	Type Type
	// Fields are the named fields of an object.
	Fields map[string]*Shape
	// Others describes every other field of an object, as in a map. Unset means that there are none.
	Others *Shape
	// Items describes the items of a list.
	Items *Shape
	// Enum holds the only values that a string can have. Unset means any.
	Enum []string
	// Nullable is true if the value can be stored as a null.
	Nullable bool
	// OmitsZero is true of a field that is left out in place of false, 0 or "".
	OmitsZero bool
	// IgnoresCase is true if the names of Fields may be written in any case.
	IgnoresCase bool
}

// Anything is the shape of which nothing is known.
var Anything = &Shape{Type: Any, Nullable: true}

// Kind is a kind of object or cloud resource.
type Kind struct {
	// Name is what messages call it.
	Name string
	Self *Shape
	// Attached describes any resource that can be joined to one of this kind. An object has none.
	Attached *Shape
}

// Field returns the shape of a field, or nil if there can be no such field.
func (s *Shape) Field(name string) *Shape {
	if s.Type == Any {
		return Anything
	}
	if field := s.Fields[name]; field != nil {
		return field
	}
	if s.IgnoresCase {
		return s.fieldInAnyCase(name)
	}
	return s.Others
}

// AllowsUndeclared reports whether a name is allowed only because any name is.
func (s *Shape) AllowsUndeclared(name string) bool {
	return s.Type == Any || s.Others != nil && s.Fields[name] == nil
}

// With returns a copy of an object's shape in which a field is replaced. Nil takes it out.
func (s *Shape) With(name string, field *Shape) *Shape {
	changed := *s
	changed.Fields = map[string]*Shape{}
	maps.Copy(changed.Fields, s.Fields)
	changed.Fields[name] = field
	if field == nil {
		delete(changed.Fields, name)
	}
	return &changed
}

// Union returns a shape that allows whatever either of two does. Nil allows nothing.
func Union(a, b *Shape) *Shape {
	switch {
	case a == nil || a == b:
		return b
	case b == nil:
		return a
	case a.Type != b.Type || a.Type == Any:
		return Anything
	}
	both := &Shape{
		Type: a.Type, Fields: map[string]*Shape{}, Others: Union(a.Others, b.Others), Items: Union(a.Items, b.Items),
		Nullable: a.Nullable || b.Nullable, OmitsZero: a.OmitsZero && b.OmitsZero, IgnoresCase: a.IgnoresCase || b.IgnoresCase,
	}
	for _, name := range slices.Concat(a.names(), b.names()) {
		if both.Fields[name] == nil {
			both.Fields[name] = Union(a.Field(name), b.Field(name))
		}
	}
	if a.Enum != nil && b.Enum != nil {
		both.Enum = slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Enum, b.Enum))))
	}
	return both
}

// Fill returns a shape with the fields that it lacks and another has, at any depth of objects.
func (s *Shape) Fill(from *Shape) *Shape {
	if s.Type != Object {
		return s
	}
	for name, field := range from.Fields {
		if own := s.Field(name); own != nil {
			field = own.Fill(field)
		}
		s = s.With(name, field)
	}
	return s
}

func (s *Shape) names() []string { return slices.Sorted(maps.Keys(s.Fields)) }

func (s *Shape) fieldInAnyCase(name string) *Shape {
	for _, known := range s.names() {
		if strings.EqualFold(known, name) {
			return s.Fields[known]
		}
	}
	return s.Others
}
