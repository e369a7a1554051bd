package gc

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var namespaceKind = schema.GroupKind{Kind: "Namespace"}

// empty deletes everything in a terminating namespace at once, as Kubernetes
// does, and lets the namespace go when nothing is left.
func (c *Collector) empty(ctx context.Context, namespace *unstructured.Unstructured) error {
	occupied := false
	for _, key := range c.store.Keys() {
		if key.Namespace != namespace.GetName() {
			continue
		}
		if o := c.store.Get(key); !deleting(o) {
			err := c.client.Delete(ctx, o.DeepCopy(), client.PropagationPolicy(metav1.DeletePropagationBackground))
			if err := c.tolerate(err); err != nil {
				return err
			}
		}
		occupied = occupied || c.store.Get(key) != nil
	}
	finalizers, _, _ := unstructured.NestedStringSlice(namespace.Object, "spec", "finalizers")
	if occupied || len(finalizers) == 0 {
		return nil
	}
	finished := namespace.DeepCopy()
	unstructured.RemoveNestedField(finished.Object, "spec", "finalizers")
	return c.client.SubResource("finalize").Update(ctx, finished)
}
