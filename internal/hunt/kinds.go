package hunt

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/source"
)

type schema = apiextensionsv1.JSONSchemaProps

// loner is an object of a kind that stands alone, such as a network or a firewall, and can say that it is ready.
type loner struct {
	apiVersion, kind string
	spec             any
}

func (l loner) manifest(name string) string {
	spec, _ := json.Marshal(l.spec) // It was read from JSON.
	return fmt.Sprintf(`{apiVersion: %s, kind: %s, metadata: {name: %s}, spec: %s}`, l.apiVersion, l.kind, name, spec)
}

func (src Source) loners(p Provider, e example) (all []loner) {
	samples := src.samples()
	for _, c := range p.CRDs {
		kind, version := c.Spec.Names.Kind, storedVersion(c)
		status := version.Schema.OpenAPIV3Schema.Properties["status"].Properties
		_, hasReady := status["ready"]
		_, hasConditions := status["conditions"]
		if (hasReady || hasConditions) && !needsOwner(kind) {
			apiVersion := c.Spec.Group + "/" + version.Name
			all = append(all, loner{apiVersion, kind, complete(samples[apiVersion+" "+kind], version.Schema.OpenAPIV3Schema.Properties["spec"], "spec", e.values)})
		}
	}
	return all
}

// kindLives returns a life for each kind that stands alone. An object comes with those that its spec names, as a key does with its bucket.
func (src Source) kindLives(p Provider, e example) (lives []*life) {
	loners := src.loners(p, e)
	for _, l := range loners {
		object := fmt.Sprintf(`%s "demo"`, l.kind)
		manifests, down := []string{l.manifest("demo")}, goes(object)
		for _, other := range loners {
			if name := nameOf(other.kind, l.spec); name != "" && other.kind != l.kind {
				manifests = slices.Insert(manifests, 0, other.manifest(name))
				down = append(down, goes(fmt.Sprintf("%s %q", other.kind, name))...)
			}
		}
		up := []string{kit.WithDocument("Given I apply:", strings.Join(manifests, "\n---\n")), "Then within 30 minutes " + object + " is ready"}
		lives = append(lives, src.plainLife("A lone "+l.kind, up, down))
	}
	return lives
}

// nameOf returns the name that a JSON value gives for an object of a kind, or "". For a ToyBucket that is a bucketName, or the name in a bucketRef.
func nameOf(kind string, value any) string {
	var parts []any
	switch node := value.(type) {
	case []any:
		parts = node
	case map[string]any:
		for _, field := range slices.Sorted(maps.Keys(node)) {
			noun, named := strings.TrimSuffix(field, "Name"), node[field]
			if reference, isObject := named.(map[string]any); isObject {
				noun, named = strings.TrimSuffix(field, "Ref"), reference["name"]
			}
			if name, _ := named.(string); name != "" && noun != field && strings.HasSuffix(strings.ToLower(kind), strings.ToLower(noun)) {
				return name
			}
			parts = append(parts, node[field])
		}
	}
	for _, part := range parts {
		if name := nameOf(kind, part); name != "" {
			return name
		}
	}
	return ""
}

// needsOwner reports whether a kind does nothing unless an object of Cluster API's refers to it.
func needsOwner(kind string) bool {
	return slices.ContainsFunc([]string{"Cluster", "Machine", "MachinePool", "ControlPlane", "Template", "Remediation"},
		func(suffix string) bool { return strings.HasSuffix(kind, suffix) })
}

// storedVersion always has a schema, though maybe an empty one.
func storedVersion(c *crd) apiextensionsv1.CustomResourceDefinitionVersion {
	for _, v := range c.Spec.Versions {
		if v.Storage && v.Schema != nil && v.Schema.OpenAPIV3Schema != nil {
			return v
		}
	}
	return apiextensionsv1.CustomResourceDefinitionVersion{Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &schema{}}}
}

// samples returns the specs in kubebuilder's folder of samples, by API version and kind.
// Samples are often stubs or out of date, and nobody asked for them to be read, so one that cannot be is passed over.
func (src Source) samples() map[string]any {
	specs := map[string]any{}
	paths, _ := filepath.Glob(filepath.Join(src.Dir, "config", "samples", "*.y*ml"))
	for _, path := range paths {
		text, _ := source.ReadText(source.Disk, path)
		for document := range strings.SplitSeq(string(text), "\n---") {
			var sample struct {
				APIVersion, Kind string
				Spec             map[string]any
			}
			if yaml.Unmarshal([]byte(document), &sample) == nil && len(sample.Spec) > 0 {
				specs[sample.APIVersion+" "+sample.Kind] = sample.Spec
			}
		}
	}
	return specs
}

// complete returns a JSON value with all that its schema requires. What is given stays, and known holds texts by the name of their field.
func complete(given any, s schema, field string, known map[string]string) any {
	fields, isObject := given.(map[string]any)
	switch {
	case given != nil && !isObject:
		return given
	case s.Type == "object" || s.Type == "":
		if fields == nil {
			fields = map[string]any{}
		}
		for _, name := range s.Required {
			if property := s.Properties[name]; property.Default == nil {
				fields[name] = complete(fields[name], property, name, known)
			}
		}
		return fields
	case len(s.Enum) > 0:
		return json.RawMessage(s.Enum[0].Raw)
	case s.Type == "array" && s.Items != nil && s.Items.Schema != nil:
		return []any{complete(nil, *s.Items.Schema, field, known)}
	case s.Type == "boolean":
		return false
	case s.Type != "string" && s.Minimum != nil:
		return max(*s.Minimum, 1)
	case s.Type != "string":
		return 1
	case known[field] != "":
		return known[field]
	}
	return "demo"
}
