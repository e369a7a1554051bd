package steps

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script/document"
)

// deleteForMove is the annotation by which clusterctl marks the source objects.
const deleteForMove = "clusterctl.cluster.x-k8s.io/delete-for-move"

func (s *scene) move(key object.Key) error {
	cluster, err := s.existing(key)
	if err != nil {
		return err
	}
	if err := s.patch(cluster, pausePatch(cluster, true)); err != nil {
		return err
	}
	if err := s.Settle(); err != nil {
		return err
	}
	if cluster, err = s.existing(key); err != nil {
		return err
	}
	family := s.ownersFirst(cluster)
	for _, o := range slices.Backward(family) {
		if err := s.removeForMove(o); err != nil {
			return fmt.Errorf("removing %s: %w", object.KeyOf(o), err)
		}
	}
	newUIDs := map[types.UID]types.UID{}
	for _, o := range family {
		moved := asMoved(o, newUIDs)
		if err := s.Client().Create(s.ctx, moved); err != nil {
			return fmt.Errorf("recreating %s: %w", object.KeyOf(o), err)
		}
		newUIDs[o.GetUID()] = moved.GetUID()
		if err := s.keepFieldManagers(o, moved); err != nil {
			return err
		}
	}
	if !s.OperatorStopped() {
		s.RestartOperator()
	}
	return s.patch(cluster, pausePatch(cluster, false))
}

// keepFieldManagers undoes what creating does to the topology controller: it takes
// every field from that controller, which could then remove none.
func (s *scene) keepFieldManagers(original, recreated *unstructured.Unstructured) error {
	if _, fromClass := original.GetLabels()[clusterv1.ClusterTopologyOwnedLabel]; !fromClass {
		return nil
	}
	return s.patch(recreated, document.Fields{"metadata": document.Fields{"managedFields": original.GetManagedFields()}})
}

// ownersFirst returns an object and all it owns at any depth, each after all its owners among them.
func (s *scene) ownersFirst(root *unstructured.Unstructured) []*unstructured.Unstructured {
	dependents := map[types.UID][]*unstructured.Unstructured{}
	for _, key := range s.Keys() {
		for _, owner := range s.Get(key).GetOwnerReferences() {
			dependents[owner.UID] = append(dependents[owner.UID], s.Get(key))
		}
	}
	var family []*unstructured.Unstructured
	visited := map[types.UID]bool{}
	var visit func(*unstructured.Unstructured)
	visit = func(o *unstructured.Unstructured) {
		if !visited[o.GetUID()] {
			visited[o.GetUID()] = true
			for _, dependent := range dependents[o.GetUID()] {
				visit(dependent)
			}
			family = append(family, o)
		}
	}
	visit(root)
	slices.Reverse(family)
	return family
}

func (s *scene) removeForMove(o *unstructured.Unstructured) error {
	marked := o.DeepCopy()
	marked.SetAnnotations(map[string]string{deleteForMove: ""})
	if err := s.Client().Patch(s.ctx, marked, client.MergeFrom(o)); err != nil {
		return err
	}
	if err := s.Client().Delete(s.ctx, marked, client.PropagationPolicy(metav1.DeletePropagationBackground)); err != nil || s.Get(object.KeyOf(o)) == nil {
		return err
	}
	return s.patch(o, document.Fields{"metadata": document.Fields{"finalizers": nil}})
}

func asMoved(o *unstructured.Unstructured, newUIDs map[types.UID]types.UID) *unstructured.Unstructured {
	moved := o.DeepCopy()
	delete(moved.Object, "status")
	for _, field := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"} {
		unstructured.RemoveNestedField(moved.Object, "metadata", field)
	}
	owners := moved.GetOwnerReferences()
	for n, owner := range owners {
		if uid, ok := newUIDs[owner.UID]; ok {
			owners[n].UID = uid
		}
	}
	moved.SetOwnerReferences(owners)
	return moved
}
