package capture

import (
	"cmp"
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
)

// dropRefused takes out what the API server would refuse, which would fail the scenario before it began.
// It comes after the filter, so that it judges what is restored, and so that its complaints hold no text of the dump.
func (c *Capturer) dropRefused(d *dump) {
	for key, o := range d.objects {
		if holdsData(o) {
			continue
		}
		schema := c.schemaOf(o.GroupVersionKind())
		spec := at(o.Object, "spec")
		if key.GroupKind() == object.CoreKind("Cluster") && spec["infrastructureRef"] == nil && spec["controlPlaneRef"] == nil {
			d.skip(key, "Skipped, as it names no infrastructure and no control plane", key.String())
		} else if complaints := schema.complaints(withoutStatus(o)); len(complaints) > 0 {
			for _, complaint := range complaints {
				d.skip(key, "Skipped, as the API server would refuse it", key.String()+" ("+complaint.Field+": "+cmp.Or(complaint.Detail, complaint.Type.String())+")")
			}
		} else {
			dropRefusedStatus(o, schema, d.notes)
		}
	}
}

func withoutStatus(o *unstructured.Unstructured) *unstructured.Unstructured {
	content := maps.Clone(o.Object)
	delete(content, "status")
	return &unstructured.Unstructured{Object: content}
}

// dropRefusedStatus drops the fields of a status that are at fault, or all of it if that is not enough.
func dropRefusedStatus(o *unstructured.Unstructured, schema *kindSchema, notes *notes) {
	const heading = "Dropped, as the API server would refuse them"
	complaints := schema.complaints(o)
	for _, complaint := range complaints {
		name, _, _ := strings.Cut(listIndex.ReplaceAllString(strings.TrimPrefix(complaint.Field, "status."), ""), ".")
		if status := at(o.Object, "status"); status[name] != nil {
			delete(status, name)
			notes.add(heading, "status."+name+" of "+object.KeyOf(o).String())
		}
	}
	if len(complaints) > 0 && len(schema.complaints(o)) > 0 {
		delete(o.Object, "status")
		notes.add(heading, "the status of "+object.KeyOf(o).String())
	}
}
