package shape

import (
	"encoding/json"
	"reflect"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

var (
	text     = &Shape{Type: String}
	metadata = OfType(reflect.TypeFor[metav1.ObjectMeta]())

	// AnyObject is a Kubernetes object of an unknown kind. Only its metadata is known.
	AnyObject = withMetadata(&Shape{Type: Object, Others: Anything})

	openAPITypes = map[string]Type{"object": Object, "array": List, "string": String, "integer": Integer, "number": Number, "boolean": Boolean}
)

// OfSchema returns the shape of a custom resource.
func OfSchema(schema *apiextensionsv1.JSONSchemaProps) *Shape {
	if root := ofProperty(schema); root.Type == Object {
		return withMetadata(root)
	}
	return AnyObject
}

// withMetadata adds the fields that every object has, whatever its schema says.
func withMetadata(s *Shape) *Shape {
	return s.With("apiVersion", text).With("kind", text).With("metadata", metadata)
}

func ofProperty(schema *apiextensionsv1.JSONSchemaProps) *Shape {
	s := &Shape{Type: openAPITypes[schema.Type], Nullable: schema.Nullable}
	switch {
	case schema.XIntOrString:
		s.Type = StringOrNumber
	case s.Type == "":
		return Anything
	case s.Type == List && schema.Items != nil && schema.Items.Schema != nil:
		s.Items = ofProperty(keepingUnknown(*schema.Items.Schema, schema))
	case s.Type == List:
		s.Items = Anything
	case s.Type == String:
		for _, allowed := range schema.Enum {
			var value string
			if json.Unmarshal(allowed.Raw, &value) == nil {
				s.Enum = append(s.Enum, value)
			}
		}
	case s.Type == Object:
		s.Fields, s.Others = map[string]*Shape{}, othersOf(schema)
		for name, property := range schema.Properties {
			s.Fields[name] = ofProperty(&property)
		}
		if schema.XEmbeddedResource {
			return withMetadata(s)
		}
	}
	return s
}

// keepingUnknown follows the API server, where a list that keeps unknown fields keeps those of its items.
func keepingUnknown(items apiextensionsv1.JSONSchemaProps, list *apiextensionsv1.JSONSchemaProps) *apiextensionsv1.JSONSchemaProps {
	if ptr.Deref(list.XPreserveUnknownFields, false) {
		items.XPreserveUnknownFields = list.XPreserveUnknownFields
	}
	return &items
}

func othersOf(schema *apiextensionsv1.JSONSchemaProps) *Shape {
	switch others := schema.AdditionalProperties; {
	case others != nil && others.Schema != nil:
		return ofProperty(others.Schema)
	case others != nil && others.Allows, ptr.Deref(schema.XPreserveUnknownFields, false):
		return Anything
	}
	return nil
}
