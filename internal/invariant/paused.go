package invariant

import (
	"fmt"
	"net/http"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

// paused: a reconcile that begins once the operator can see a pause writes nothing to the cloud.
func paused(s State) Invariant {
	beganPaused := map[object.Key]bool{}
	return Invariant{Name: "paused", Observe: func(e *trace.Entry) error {
		switch {
		case e.Type == trace.Reconcile && e.Actor == trace.Operator:
			beganPaused[e.Object] = isPaused(s.Get, e.Object) && isPaused(s.Seen, e.Object)
		case e.Type == trace.Call && beganPaused[e.Object] && e.Call.IsWrite():
			return fmt.Errorf("%s is paused, but the operator called \"%s %s\" for it", e.Object, e.Call.Verb, e.Call.Kind)
		}
		return nil
	}}
}

func isPaused(get func(object.Key) *unstructured.Unstructured, key object.Key) bool {
	o := get(key)
	if o == nil {
		return false
	}
	_, annotated := o.GetAnnotations()[clusterv1.PausedAnnotation]
	return annotated || object.Flag(get(object.ClusterKey(key.Namespace, object.ClusterName(o))), "spec", "paused")
}

// pausedInferred knows that a reconcile began after a pause only if the operator has been idle since.
func pausedInferred(s ExternalState) Invariant {
	const name = "paused"
	// idleWhilePaused marks the objects for which no reconcile from before the pause can still be running.
	idleWhilePaused := map[object.Key]bool{}
	// interrupted marks those whose last call failed or was held. Their reconcile may be asleep, and only look idle.
	interrupted := map[object.Key]bool{}
	seesPause := func(key object.Key) bool { return isPaused(s.Get, key) && isPaused(s.Seen, key) }
	onIdle := func() {
		for _, o := range s.Objects() {
			key := object.KeyOf(o)
			idleWhilePaused[key] = seesPause(key) && !interrupted[key]
		}
	}
	return Invariant{Name: name, OnIdle: onIdle, Observe: func(e *trace.Entry) error {
		if e.Type == trace.Lifecycle {
			clear(interrupted)
		}
		if e.Type != trace.Call {
			return nil
		}
		interrupted[e.Object] = e.Call.Faulted || e.Call.Status == http.StatusTooManyRequests
		if !e.Call.IsWrite() {
			return nil
		}
		call := fmt.Sprintf(`"%s %s"`, e.Call.Verb, e.Call.Kind)
		// A machine may write to what its infrastructure cluster has, unless the whole Cluster is paused.
		shared := e.Call.Traits().SharedWithMachines &&
			!object.Flag(s.Get(object.ClusterKey(e.Object.Namespace, e.Call.Caller.Cluster)), "spec", "paused")
		switch {
		case unattributed(e.Call.Caller):
			if slices.ContainsFunc(s.Objects(), func(o *unstructured.Unstructured) bool { return seesPause(object.KeyOf(o)) }) {
				s.Doubt(name, call+" was called for an unknown object, while one was paused")
			}
		case !seesPause(e.Object):
		case shared:
			s.Doubt(name, fmt.Sprintf("%s was called while %s was paused, perhaps for one of its machines", call, e.Object))
		case idleWhilePaused[e.Object]:
			return fmt.Errorf("%s is paused, but the operator called %s for it", e.Object, call)
		default:
			s.Doubt(name, fmt.Sprintf("%s was called for %s, which is paused, perhaps in a reconcile that began before the pause", call, e.Object))
		}
		return nil
	}}
}
