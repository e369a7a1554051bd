package capture

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
)

// StandIn replaces each value of a Secret or a ConfigMap.
const StandIn = "stand-in"

// fieldFilter builds an object's spec and status anew, from only what an AllowList names.
type fieldFilter struct {
	allowed  AllowList
	metadata *metadataFilter
	standIns *standIns
	notes    *notes
}

// filter leaves in a dump only the text that is known to be needed, and notes the rest.
func (c *Capturer) filter(d *dump) {
	standIns := newStandIns(d)
	metadata := &metadataFilter{c.allowed, selectedLabels(d), standIns, d.notes}
	f := fieldFilter{c.allowed, metadata, standIns, d.notes}
	for _, o := range d.sorted() {
		kept := Fields{"apiVersion": o.GetAPIVersion(), "kind": o.GetKind(), "metadata": metadata.ofObject(o)}
		if holdsData(o) {
			maps.Copy(kept, f.data(o))
		} else {
			content := maps.Clone(o.Object)
			maps.DeleteFunc(content, func(name string, _ any) bool { return kept[name] != nil })
			maps.Copy(kept, f.fields(content, place{kind: o.GroupVersionKind().GroupKind(), schema: c.schemaOf(o.GroupVersionKind()).structure}))
		}
		o.Object = kept
	}
}

// place is where a value is in an object.
type place struct {
	kind schema.GroupKind
	path string
	// schema is nil where the CRD takes any field.
	schema   *structural.Structural
	required bool
}

func (p place) String() string { return p.path + " of " + p.kind.Kind }

func (p place) field(name string) place {
	inner := place{kind: p.kind, path: strings.TrimPrefix(p.path+"."+name, ".")}
	if p.schema == nil {
		return inner
	}
	if declared, ok := p.schema.Properties[name]; ok {
		inner.schema = &declared
	}
	inner.required = slices.Contains(p.rules().Required, name)
	return inner
}

func (p place) item() place {
	if p.schema != nil {
		p.schema = p.schema.Items
	}
	return p
}

func (p place) rules() structural.ValueValidation {
	if p.schema == nil || p.schema.ValueValidation == nil {
		return structural.ValueValidation{}
	}
	return *p.schema.ValueValidation
}

// value returns what is kept of a value, or nil.
func (f fieldFilter) value(value any, at place) any {
	switch v := value.(type) {
	case nil:
		return nil
	case Fields:
		kept := f.fields(v, at)
		// Many of Cluster API's fields may be absent, and may not be empty.
		if len(kept) == 0 && at.rules().MinProperties != nil {
			return nil
		}
		return kept
	case []any:
		kept := []any{}
		for _, item := range v {
			if item := f.value(item, at.item()); item != nil {
				kept = append(kept, item)
			}
		}
		if len(kept) == 0 && len(v) > 0 {
			return nil
		}
		return kept
	case string:
		return f.text(v, at)
	}
	if shape := f.allowed.shapeOf(at.kind, at.path); at.schema != nil || shape != nil && shape(fmt.Sprint(value)) {
		return value
	}
	f.notes.addWhole(droppedFields, at.String())
	return nil
}

func (f fieldFilter) fields(fields Fields, at place) Fields {
	switch {
	case at.path == templatePrefix+"metadata":
		return f.metadata.ofTemplate(fields)
	case at.schema != nil && at.schema.Properties["matchLabels"].Type != "":
		return f.metadata.selector(fields)
	}
	kept, anyName := Fields{}, at.field("*")
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		inner := at.field(name)
		switch {
		case inner.schema != nil || f.allowed.leadsToListed(at.kind, inner.path) && name != "*":
		case f.allowed.shapeOf(at.kind, anyName.path) != nil && Slug(name):
			inner = anyName
		default:
			f.notes.addKey("Dropped entries of "+strings.TrimPrefix(at.String(), " of "), name)
			continue
		}
		if value := f.value(fields[name], inner); value != nil {
			kept[name] = value
		}
	}
	return kept
}

func (f fieldFilter) text(text string, at place) any {
	shape := f.allowed.shapeOf(at.kind, at.path)
	_, errTime := time.Parse(time.RFC3339, text)
	switch {
	case text == "", slices.ContainsFunc(at.rules().Enum, func(choice structural.JSON) bool { return choice.Object == text }):
		return text
	case errTime == nil && at.rules().Format == "date-time":
		f.notes.addWhole("Set to the time at which the scenario starts", at.String())
		return clock.Start().Format(time.RFC3339)
	case at.path == "status.conditions.message":
		// The API server requires a message, and "I restore" supplies an empty one.
		f.notes.addWhole(droppedFields, "the messages of conditions")
		return nil
	case shape != nil:
		return f.standIns.unless(shape, text, at.String())
	case at.required:
		return f.standIns.unless(Opaque, text, at.String())
	}
	f.notes.addWhole(droppedFields, at.String())
	return nil
}

const droppedFields = "Dropped text that no controller here needs, as it may hold secrets"

// data keeps only the keys of a Secret or a ConfigMap, and which of them were empty.
func (f fieldFilter) data(o *unstructured.Unstructured) Fields {
	entries := Fields{}
	for _, part := range []string{"data", "stringData", "binaryData"} {
		values := at(o.Object, part)
		for _, name := range slices.Sorted(maps.Keys(values)) {
			key := f.standIns.unless(DataKey, name, "keys of a "+o.GetKind())
			entries[key] = StandIn
			if values[name] == "" {
				entries[key] = ""
			}
		}
	}
	kept := Fields{dataField(o.GetKind()): entries}
	// Other types are dropped, because the API server checks the content of the built-in ones.
	switch corev1.SecretType(object.Text(o, "type")) {
	case "", corev1.SecretTypeOpaque:
	case clusterv1.ClusterSecretType:
		kept["type"] = string(clusterv1.ClusterSecretType)
	default:
		f.notes.add("Became of the type Opaque", object.KeyOf(o).String())
	}
	return kept
}

func dataField(kind string) string {
	if kind == "Secret" {
		return "stringData"
	}
	return "data"
}
