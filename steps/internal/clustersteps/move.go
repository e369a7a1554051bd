package clustersteps

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/script/write"
)

// deleteForMove is the annotation by which clusterctl marks the source objects.
const deleteForMove = "clusterctl.cluster.x-k8s.io/delete-for-move"

func move(s *script.Scene, key object.Key) error {
	cluster, err := objectref.Existing(s, key)
	if err != nil {
		return err
	}
	if err := write.Patch(s, cluster, write.PausePatch(cluster, true)); err != nil {
		return err
	}
	if err := s.World.Settle(); err != nil {
		return err
	}
	if cluster, err = objectref.Existing(s, key); err != nil {
		return err
	}
	tree, err := removeTree(s, cluster)
	if err != nil {
		return err
	}
	newUIDs := map[types.UID]types.UID{}
	for _, o := range tree {
		moved := asMoved(o, newUIDs)
		if err := s.API.Client.Create(s.Context, moved); err != nil {
			return fmt.Errorf("recreating %s: %w", object.KeyOf(o), err)
		}
		newUIDs[o.GetUID()] = moved.GetUID()
		if err := keepFieldManagers(s, o, moved); err != nil {
			return err
		}
	}
	if s.World.Operator.Running() {
		s.World.Operator.Restart()
		// This brings the operator's webhooks back, which have a say in the patch below.
		if err := s.World.Operator.Driver.Deliver(); err != nil {
			return err
		}
	}
	return write.Patch(s, cluster, write.PausePatch(cluster, false))
}

// keepFieldManagers gives a recreated object its field managers back. Creating it took every field
// away from the topology controller, which could then remove none.
func keepFieldManagers(s *script.Scene, original, recreated *unstructured.Unstructured) error {
	if _, fromClass := original.GetLabels()[clusterv1.ClusterTopologyOwnedLabel]; !fromClass {
		return nil
	}
	return write.Patch(s, recreated, document.Fields{"metadata": document.Fields{"managedFields": original.GetManagedFields()}})
}

// removeTree removes a Cluster and all that it owns, dependents first. It returns them as they were, owners first.
func removeTree(s *script.Scene, cluster *unstructured.Unstructured) ([]*unstructured.Unstructured, error) {
	tree := objectref.OwnersFirst(s, cluster)
	for _, o := range slices.Backward(tree) {
		if err := removeForMove(s, o); err != nil {
			return nil, fmt.Errorf("removing %s: %w", object.KeyOf(o), err)
		}
	}
	return tree, nil
}

func removeForMove(s *script.Scene, o *unstructured.Unstructured) error {
	marked := o.DeepCopy()
	marked.SetAnnotations(map[string]string{deleteForMove: ""})
	if err := s.API.Client.Patch(s.Context, marked, client.MergeFrom(o)); err != nil {
		return err
	}
	if err := s.API.Client.Delete(s.Context, marked, client.PropagationPolicy(metav1.DeletePropagationBackground)); err != nil {
		return err
	}
	if s.Get(object.KeyOf(o)) == nil {
		return nil // It had no finalizer.
	}
	return write.Patch(s, o, document.Fields{"metadata": document.Fields{"finalizers": nil}})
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
