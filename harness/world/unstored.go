package world

import (
	"cmp"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/trace"
)

var (
	nodeKind  = schema.GroupKind{Kind: "Node"}
	eventKind = schema.GroupKind{Kind: "Event"}
)

// Unstored returns the objects of a kind that a real cluster would show, and that the API server here does not hold.
// Nodes are in the workload clusters, and the Events of controllers in this process go straight to the trace.
func (a *API) Unstored(kind schema.GroupKind) []*unstructured.Unstructured {
	switch {
	case kind == nodeKind && a.site == "":
		return a.world.kubelet.Clusters.AllNodes()
	case kind == eventKind:
		return a.events()
	}
	return nil
}

// LastUnstored returns the latest state of a workload cluster's Node, even if it is gone. Any other key gives nil.
func (a *API) LastUnstored(key object.Key) *unstructured.Unstructured {
	if key.GroupKind() != nodeKind || a.site != "" {
		return nil
	}
	return a.world.kubelet.Clusters.LastNode(key.Name)
}

// events makes an Event object of each different Event in the trace, and counts its repeats, as a recorder would.
func (a *API) events() (events []*unstructured.Unstructured) {
	type series struct {
		about object.Key
		trace.KubernetesEvent
	}
	known := map[series]*unstructured.Unstructured{}
	for _, e := range a.world.trace.Entries() {
		// An operator in another process stores its own.
		stored := e.Actor == trace.Operator && a.world.guest != nil
		if e.Type != trace.Event || e.Site != a.site || stored {
			continue
		}
		key := series{e.Object, *e.Event}
		if known[key] == nil {
			known[key] = a.newEvent(e, len(events))
			events = append(events, known[key])
		}
		known[key].Object["count"] = known[key].Object["count"].(int64) + 1
	}
	return events
}

func (a *API) newEvent(e *trace.Entry, number int) *unstructured.Unstructured {
	kind, _ := a.Kind(e.Object.GroupKind())
	event := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "v1", "kind": eventKind.Kind, "count": int64(0),
		"type": e.Event.Type, "reason": e.Event.Reason, "message": e.Event.Message,
		"involvedObject": map[string]any{
			"apiVersion": kind.GroupVersion().String(), "kind": e.Object.Kind, "namespace": e.Object.Namespace, "name": e.Object.Name,
		},
	}}
	event.SetNamespace(cmp.Or(e.Object.Namespace, metav1.NamespaceDefault))
	event.SetName(fmt.Sprintf("%s.%d", e.Object.Name, number))
	event.SetCreationTimestamp(metav1.NewTime(clock.Start().Add(e.At)))
	return event
}
