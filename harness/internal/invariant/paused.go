package invariant

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/trace"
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
