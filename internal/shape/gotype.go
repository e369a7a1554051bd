package shape

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"
)

// OfType returns the shape of what encoding/json writes for a Go type.
func OfType(t reflect.Type) *Shape {
	return (&reflector{known: map[reflect.Type]*Shape{}}).of(t)
}

// OfInput returns the shape of what encoding/json reads into a Go type.
func OfInput(t reflect.Type) *Shape {
	return (&reflector{known: map[reflect.Type]*Shape{}, reading: true}).of(t)
}

type reflector struct {
	known   map[reflect.Type]*Shape
	reading bool
}

func (r *reflector) of(t reflect.Type) *Shape {
	if r.known[t] == nil {
		// A type that contains itself is not followed a second time, so that a shape is finite.
		r.known[t] = Anything
		r.known[t] = r.describe(t)
	}
	return r.known[t]
}

func (r *reflector) describe(t reflect.Type) *Shape {
	if t.Kind() == reflect.Pointer {
		s := *r.of(t.Elem())
		s.Nullable = true
		return &s
	}
	if own := r.ownEncoding(t); own != nil {
		return own
	}
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Struct:
		return &Shape{Type: Object, Fields: r.fieldsOf(t), IgnoresCase: r.reading}
	case t.Kind() == reflect.Map:
		return &Shape{Type: Object, Others: r.of(t.Elem()), Nullable: true}
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return &Shape{Type: String, Nullable: true}
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return &Shape{Type: List, Items: r.of(t.Elem()), Nullable: true}
	case t == reflect.TypeFor[json.Number](), zero.CanFloat():
		return &Shape{Type: Number}
	case t.Kind() == reflect.String:
		return &Shape{Type: String}
	case t.Kind() == reflect.Bool:
		return &Shape{Type: Boolean}
	case zero.CanInt() || zero.CanUint():
		return &Shape{Type: Integer}
	}
	return Anything
}

// ownEncoding returns the shape of a type that has JSON methods of its own, and otherwise nil.
func (r *reflector) ownEncoding(t reflect.Type) *Shape {
	value := reflect.New(t).Interface()
	_, asJSON := value.(json.Marshaler)
	_, asText := value.(encoding.TextMarshaler)
	if r.reading {
		_, asJSON = value.(json.Unmarshaler)
		_, asText = value.(encoding.TextUnmarshaler)
	}
	switch {
	case !asJSON && asText, t == reflect.TypeFor[time.Time]():
		return &Shape{Type: String}
	case !asJSON, !r.reading && isPlainList(t):
		return nil
	}
	// Kubernetes' times, durations and quantities say what they are.
	if _, several := value.(interface{ OpenAPIV3OneOfTypes() []string }); several {
		return &Shape{Type: StringOrNumber}
	}
	if typed, ok := value.(interface{ OpenAPISchemaType() []string }); ok && slices.Equal(typed.OpenAPISchemaType(), []string{"string"}) {
		return &Shape{Type: String, Nullable: true}
	}
	return Anything
}

// isPlainList reports whether a slice with a MarshalJSON writes its items as any slice
// would. Such a method is the usual way to write [] in place of null.
func isPlainList(t reflect.Type) bool {
	if t.Kind() != reflect.Slice || t.Elem().Kind() == reflect.Pointer || t.Elem().Kind() == reflect.Interface {
		return false
	}
	own, errOwn := json.Marshal(reflect.MakeSlice(t, 1, 1).Interface())
	plain, errPlain := json.Marshal(reflect.MakeSlice(reflect.SliceOf(t.Elem()), 1, 1).Interface())
	return errOwn == nil && errPlain == nil && bytes.Equal(own, plain)
}

// fieldsOf goes through embedded structs level by level, since a field hides those of its name further in.
func (r *reflector) fieldsOf(t reflect.Type) map[string]*Shape {
	fields := map[string]*Shape{}
	structs := []reflect.Type{t}
	for n := 0; n < len(structs); n++ {
		for field := range structs[n].Fields() {
			tag := field.Tag.Get("json")
			name, options, _ := strings.Cut(tag, ",")
			inner := field.Type
			if inner.Kind() == reflect.Pointer {
				inner = inner.Elem()
			}
			embedded := field.Anonymous && inner.Kind() == reflect.Struct
			switch {
			case tag == "-" || !field.IsExported() && !embedded:
			case embedded && name == "":
				if !slices.Contains(structs, inner) {
					structs = append(structs, inner)
				}
			case fields[cmp.Or(name, field.Name)] == nil:
				fields[cmp.Or(name, field.Name)] = r.ofField(field.Type, strings.Split(options, ","))
			}
		}
	}
	return fields
}

func (r *reflector) ofField(t reflect.Type, options []string) *Shape {
	s := *r.of(t)
	if slices.Contains(options, "string") && (s.Type == Integer || s.Type == Number || s.Type == Boolean) {
		s.Type = String
	}
	// A nil that is left out is never a null.
	if s.Type != Any && t.Kind() != reflect.Struct && (slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero")) {
		s.Nullable = false
		s.OmitsZero = t.Kind() != reflect.Pointer
	}
	return &s
}
