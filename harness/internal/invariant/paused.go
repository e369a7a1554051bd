package invariant

import (
	"fmt"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/trace"
)

// paused: a reconcile that begins while its object is paused writes nothing to the cloud.
func paused(s State) Invariant {
	var beganPaused bool
	return Invariant{Name: "paused", Observe: func(e *trace.Entry) error {
		switch {
		case e.Type == trace.Reconcile:
			beganPaused = e.Actor == trace.Operator && isPaused(s, e.Object)
		case e.Type == trace.Call && beganPaused && e.Call.IsWrite():
			return fmt.Errorf("%s is paused, but the operator called \"%s %s\" for it", e.Object, e.Call.Verb, e.Call.Kind)
		}
		return nil
	}}
}

func isPaused(s State, key object.Key) bool {
	o := s.Get(key)
	if o == nil {
		return false
	}
	_, annotated := o.GetAnnotations()[clusterv1.PausedAnnotation]
	return annotated || object.Flag(s.Get(object.ClusterKey(key.Namespace, object.ClusterName(o))), "spec", "paused")
}
