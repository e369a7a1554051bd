package shape

import (
	"maps"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"
)

// Complete returns the schema of a custom resource that has the fields of a shape, and no others.
// What the given schema says already stays, such as required fields and the keys of lists.
func Complete(schema apiextensionsv1.JSONSchemaProps, s *Shape) apiextensionsv1.JSONSchemaProps {
	// The API server has its own schema for metadata, and refuses another.
	return complete(schema, s.With("metadata", &Shape{Type: Object}))
}

func complete(schema apiextensionsv1.JSONSchemaProps, s *Shape) apiextensionsv1.JSONSchemaProps {
	for name, known := range openAPITypes {
		if known == s.Type {
			schema.Type = name
		}
	}
	switch {
	case schema.Type == "":
		schema.XPreserveUnknownFields = new(true)
	case s.Items != nil:
		items := ptr.Deref(ptr.Deref(schema.Items, apiextensionsv1.JSONSchemaPropsOrArray{}).Schema, apiextensionsv1.JSONSchemaProps{})
		schema.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(complete(items, s.Items))}
	case s.Others != nil:
		schema.XPreserveUnknownFields = nil
		schema.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(complete(apiextensionsv1.JSONSchemaProps{}, s.Others))}
	case s.Fields != nil:
		properties := map[string]apiextensionsv1.JSONSchemaProps{}
		maps.Copy(properties, schema.Properties)
		for name, field := range s.Fields {
			properties[name] = complete(properties[name], field)
		}
		schema.Properties = properties
		schema.XPreserveUnknownFields = nil
	}
	return schema
}
