package capture

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
)

// metadataFilter builds metadata and selectors anew, from only what an AllowList names.
type metadataFilter struct {
	allowed AllowList
	// selected holds the labels that a selector in the dump asks for.
	selected sets.Set[string]
	standIns *standIns
	notes    *notes
}

func selectedLabels(d *dump) sets.Set[string] {
	keys := sets.New[string]()
	var gather func(value any)
	gather = func(value any) {
		for _, item := range items(value) {
			gather(item)
		}
		fields, _ := value.(Fields)
		keys.Insert(slices.Collect(maps.Keys(at(fields, "matchLabels")))...)
		for _, expression := range objectsIn(fields["matchExpressions"]) {
			keys.Insert(fmt.Sprint(expression["key"]))
		}
		for _, inner := range fields {
			gather(inner)
		}
	}
	for _, o := range d.objects {
		if isCore(o) {
			gather(o.Object["spec"])
		}
	}
	return keys
}

// ofObject leaves out in silence what the API server makes anew.
func (m *metadataFilter) ofObject(o *unstructured.Unstructured) Fields {
	kept := &unstructured.Unstructured{Object: Fields{"metadata": m.ofTemplate(at(o.Object, "metadata"))}}
	kept.SetName(o.GetName())
	kept.SetNamespace(o.GetNamespace())
	if finalizers := m.finalizers(o); len(finalizers) > 0 {
		kept.SetFinalizers(finalizers)
	}
	metadata := at(kept.Object, "metadata")
	if references := m.ownerReferences(o); len(references) > 0 {
		metadata["ownerReferences"] = references
	}
	if o.GetDeletionTimestamp() != nil {
		metadata["deletionTimestamp"] = clock.Start().Format(time.RFC3339)
	}
	return metadata
}

func (m *metadataFilter) ofTemplate(metadata Fields) Fields {
	kept := Fields{"labels": m.labels(at(metadata, "labels")), "annotations": m.annotations(at(metadata, "annotations"))}
	maps.DeleteFunc(kept, func(name string, _ any) bool { return len(at(kept, name)) == 0 })
	return kept
}

func (m *metadataFilter) labels(labels Fields) Fields {
	kept := Fields{}
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if m.allowed.Labels[key] == nil && !m.selected.Has(key) {
			m.notes.addKey("Dropped labels", key)
			continue
		}
		kept[m.labelKey(key)] = m.labelValue(key, labels[key])
	}
	return kept
}

const otherSelectedLabels = "other labels that selectors use"

func (m *metadataFilter) labelKey(key string) string {
	if m.allowed.Labels[key] != nil {
		return key
	}
	return m.standIns.unless(Opaque, key, otherSelectedLabels)
}

func (m *metadataFilter) labelValue(key string, value any) string {
	if shape := m.allowed.Labels[key]; shape != nil {
		return m.standIns.unless(shape, asText(value), "the label "+key)
	}
	return m.standIns.unless(Opaque, asText(value), otherSelectedLabels)
}

// asText also takes what YAML has read as a boolean, a number or null, for want of quotes.
func asText(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

// selector gives a label selector the stand-ins that the labels get, so that it selects the same objects.
func (m *metadataFilter) selector(selector Fields) Fields {
	kept := Fields{}
	if labels := m.labels(at(selector, "matchLabels")); len(labels) > 0 {
		kept["matchLabels"] = labels
	}
	for _, expression := range objectsIn(selector["matchExpressions"]) {
		key := asText(expression["key"])
		requirement := Fields{"key": m.labelKey(key), "operator": m.standIns.unless(Word, asText(expression["operator"]), "the operator of a selector")}
		for _, value := range items(expression["values"]) {
			requirement["values"] = append(items(requirement["values"]), m.labelValue(key, value))
		}
		kept["matchExpressions"] = append(items(kept["matchExpressions"]), requirement)
	}
	return kept
}

func (m *metadataFilter) annotations(annotations Fields) Fields {
	kept := Fields{}
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		prefix, name, _ := strings.Cut(key, "/")
		switch shape := m.allowed.Annotations[key]; {
		case shape != nil:
			kept[key] = m.standIns.unless(shape, asText(annotations[key]), "the annotation "+key)
		case isHook(key):
			hook := prefix + "/" + m.standIns.unless(madeOfWords, name, "the name of a hook")
			kept[hook] = m.standIns.unless(Opaque, asText(annotations[key]), "the value of a hook")
			m.notes.addWhole(neverRemoved, hook)
		default:
			m.notes.addKey("Dropped annotations", key)
		}
	}
	return kept
}

const neverRemoved = "Kept hooks and finalizers that nothing here removes, so a deletion waits until a step does"

func (m *metadataFilter) finalizers(o *unstructured.Unstructured) (kept []string) {
	for _, finalizer := range o.GetFinalizers() {
		domain, name, _ := strings.Cut(finalizer, "/")
		if slices.Contains(m.allowed.Finalizers, finalizer) || slices.Contains(m.allowed.Finalizers, domain) && isName(name) {
			kept = append(kept, finalizer)
			continue
		}
		if !madeOfWords(finalizer) {
			finalizer = "example.com/" + m.standIns.unless(Opaque, finalizer, "a finalizer")
		}
		kept = append(kept, finalizer)
		m.notes.addWhole(neverRemoved, finalizer)
	}
	return kept
}

func (m *metadataFilter) ownerReferences(o *unstructured.Unstructured) (kept []any) {
	references, keys := owners(o)
	for i, reference := range references {
		if !madeOfWords(asText(reference["apiVersion"])) || !Word(keys[i].Kind) || !isName(keys[i].Name) {
			m.notes.add("Dropped owner references that name no object, from", object.KeyOf(o).String())
			continue
		}
		owner := Fields{"apiVersion": reference["apiVersion"], "kind": keys[i].Kind, "name": keys[i].Name}
		for _, name := range []string{"controller", "blockOwnerDeletion"} {
			if flag, isSet := reference[name].(bool); isSet {
				owner[name] = flag
			}
		}
		kept = append(kept, owner)
	}
	return kept
}
