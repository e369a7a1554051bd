package sim

import (
	"cmp"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/kube/gateway"
	"github.com/seatrial/seatrial/internal/trace"
)

var (
	nodeKind  = schema.GroupKind{Kind: "Node"}
	eventKind = schema.GroupKind{Kind: "Event"}
)

// Objects are what a user would find in one API server: the stored objects, and also Nodes and Events.
// Nodes are really in the workload clusters, and the Events of controllers in this process go straight to the trace.
// The objects are shared: read only.
type Objects struct {
	world *World
	api   *gateway.Gateway
}

// Objects returns those of an API server.
func (w *World) Objects(api *gateway.Gateway) Objects { return Objects{w, api} }

// List returns the objects of a kind.
func (o Objects) List(kind schema.GroupKind) []*unstructured.Unstructured {
	return append(o.api.Store.List(kind), o.unstored(kind)...)
}

// Get returns an object, or nil.
func (o Objects) Get(key object.Key) *unstructured.Unstructured {
	if stored := o.api.Store.Get(key); stored != nil {
		return stored
	}
	for _, found := range o.unstored(key.GroupKind()) {
		if object.KeyOf(found) == key {
			return found
		}
	}
	return nil
}

// Last is Get, but for an object that is gone it returns its last state.
func (o Objects) Last(key object.Key) *unstructured.Unstructured {
	if stored := o.api.Store.Last(key); stored != nil {
		return stored
	}
	if o.hasNodes(key.GroupKind()) {
		return o.world.ClusterAPI.Nodes.Last(key.Name)
	}
	return o.Get(key)
}

func (o Objects) hasNodes(kind schema.GroupKind) bool { return kind == nodeKind && o.api.Site == "" }

func (o Objects) unstored(kind schema.GroupKind) []*unstructured.Unstructured {
	switch {
	case o.hasNodes(kind):
		return o.world.ClusterAPI.Nodes.All()
	case kind == eventKind:
		return o.events()
	}
	return nil
}

// events makes an Event object of each different Event in the trace, and counts its repeats, as a recorder would.
func (o Objects) events() (events []*unstructured.Unstructured) {
	type series struct {
		about object.Key
		trace.KubernetesEvent
	}
	known := map[series]*unstructured.Unstructured{}
	storesOwn := o.world.Blueprint.Operator.Traits().StoresEvents
	for _, e := range o.world.Trace.Outline() {
		alreadyStored := e.Actor == trace.Operator && storesOwn
		if e.Type != trace.Event || e.Site != o.api.Site || alreadyStored {
			continue
		}
		key := series{e.Object, *e.Event}
		if known[key] == nil {
			known[key] = o.newEvent(e, len(events))
			events = append(events, known[key])
		}
		known[key].Object["count"] = known[key].Object["count"].(int64) + int64(o.world.Trace.Times(e))
	}
	return events
}

func (o Objects) newEvent(e *trace.Entry, number int) *unstructured.Unstructured {
	kind, _ := o.api.Server.Kinds.Find(e.Object.GroupKind())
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
