package capture

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
)

// tidy removes what controllers work out anew, and what only a controller that does not run here could act on.
func tidy(d *dump) {
	for key, o := range d.objects {
		tidyStatus(at(o.Object, "status"))
		dropControlPlaneHooks(o, d.notes)
		dropFinalizersOfSkipped(o, d.notes)
		if key.GroupKind() == object.CoreKind("Cluster") {
			d.dropReference(o, at(o.Object, "spec"), "topology")
		}
		movePendingCreates(o)
		if len(items(at(o.Object, "status")["pendingCreates"])) > 0 {
			d.notes.add("Had sent a create whose result the dump does not show, so the cloud lacks anything that it made", key.String())
		}
		if o.GetDeletionTimestamp() != nil && len(o.GetFinalizers()) == 0 {
			d.skip(key, "Skipped, as it was being deleted and nothing here would hold it", key.String())
		}
	}
}

func tidyStatus(status Fields) {
	for _, name := range []string{"observedGeneration", "lastUpdated", "deprecated", "nodeInfo", "selector"} {
		delete(status, name)
	}
	for _, condition := range objectsIn(status["conditions"]) {
		maps.DeleteFunc(condition, func(name string, value any) bool {
			return name == "lastTransitionTime" || name == "observedGeneration" || value == ""
		})
	}
}

const pendingCreates = infrastructureGroup + "/pending-creates"

// movePendingCreates puts the JSON of that annotation into the status, where the filter can go through it field by field.
// The operator reads the status when there is no annotation.
func movePendingCreates(o *unstructured.Unstructured) {
	annotations := at(o.Object, "metadata", "annotations")
	var creates []any
	if json.Unmarshal([]byte(asText(annotations[pendingCreates])), &creates) != nil {
		return
	}
	if unstructured.SetNestedSlice(o.Object, creates, "status", "pendingCreates") == nil {
		delete(annotations, pendingCreates)
	}
}

func isHook(annotation string) bool {
	prefix, _, named := strings.Cut(annotation, "/")
	return named && (prefix == clusterv1.PreDrainDeleteHookAnnotationPrefix || prefix == clusterv1.PreTerminateDeleteHookAnnotationPrefix)
}

// dropControlPlaneHooks keeps a Machine's deletion from waiting for a control plane that is not restored.
// Nothing says who set a hook, so all of them go. The exception is a Machine that was being deleted, for which waiting may be
// the incident: it loses only the hook that control planes name after themselves, such as kcp-cleanup or rke2-cleanup.
func dropControlPlaneHooks(o *unstructured.Unstructured, notes *notes) {
	_, above := owners(o)
	_, labelled := at(o.Object, "metadata", "labels")[clusterv1.MachineControlPlaneLabel]
	if !labelled && !slices.ContainsFunc(above, func(owner object.Key) bool { return owner.Group == controlPlaneGroup }) {
		return
	}
	annotations := at(o.Object, "metadata", "annotations")
	for key := range annotations {
		if isHook(key) && (o.GetDeletionTimestamp() == nil || strings.HasSuffix(key, "-cleanup")) {
			delete(annotations, key)
			notes.addKey("Dropped the hooks of control planes, which are not restored", key)
		}
	}
}

// dropFinalizersOfSkipped does the same for the controllers of the skipped kinds, and for those of a Cluster's topology.
func dropFinalizersOfSkipped(o *unstructured.Unstructured, notes *notes) {
	var kept []string
	for _, finalizer := range o.GetFinalizers() {
		domain, _, _ := strings.Cut(finalizer, "/")
		inGroup := func(group string) bool { return strings.HasSuffix("."+domain, "."+group) }
		if inGroup("topology.cluster.x-k8s.io") || slices.ContainsFunc(skippedGroups, inGroup) {
			notes.addKey("Dropped the finalizers of what is not restored", finalizer)
		} else {
			kept = append(kept, finalizer)
		}
	}
	o.SetFinalizers(kept)
}
