package restoresteps

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/fieldcheck"
	"github.com/seatrial/seatrial/internal/script/write"
)

func restoreObjects(a *script.Args) script.Action {
	manifests := write.ReadManifests(a)
	fieldcheck.CheckManifests(a)
	for _, o := range manifests {
		if o.GetDeletionTimestamp() != nil && len(o.GetFinalizers()) == 0 {
			a.Refuse(fmt.Errorf("%s has a deletionTimestamp and no finalizer, so it would be gone at once", object.KeyOf(o)))
		}
	}
	return func(s *script.Scene) error {
		r := restoration{s, map[object.Key]*unstructured.Unstructured{}}
		for _, o := range manifests {
			key := r.key(o.GroupVersionKind().GroupKind(), o.GetNamespace(), o.GetName())
			if r.waiting[key] != nil || s.Get(key) != nil {
				return fmt.Errorf("%s exists already: use `I apply` or `I patch` to change it", key)
			}
			r.waiting[key] = o
		}
		for _, phase := range []func(object.Key, *unstructured.Unstructured) error{r.create, r.beginDeletion} {
			for _, o := range manifests {
				if err := phase(r.key(o.GroupVersionKind().GroupKind(), o.GetNamespace(), o.GetName()), o); err != nil {
					return err
				}
			}
		}
		s.World.ClusterAPI.Nodes.UpdateNow()
		return nil
	}
}

// restoration is one "I restore" under way.
type restoration struct {
	*script.Scene
	// waiting holds the objects that are still to be stored.
	waiting map[object.Key]*unstructured.Unstructured
}

func (r restoration) key(kind schema.GroupKind, namespace, name string) object.Key {
	if known, _ := r.API.Server.Kinds.Find(kind); !known.Namespaced {
		return object.NewKey(kind, "", name)
	}
	return object.NewKey(kind, cmp.Or(namespace, metav1.NamespaceDefault), name)
}

// create stores an object after its owners, unless it is stored already.
func (r restoration) create(key object.Key, manifest *unstructured.Unstructured) error {
	if r.waiting[key] == nil {
		return nil
	}
	delete(r.waiting, key)
	o := manifest.DeepCopy()
	owners := o.GetOwnerReferences()
	for n, reference := range owners {
		owner := r.key(schema.FromAPIVersionAndKind(reference.APIVersion, reference.Kind).GroupKind(), key.Namespace, reference.Name)
		if err := r.create(owner, r.waiting[owner]); err != nil {
			return err
		}
		if r.Get(owner) == nil {
			return fmt.Errorf("%s is owned by %s, which must exist or be restored with it, and may not be owned by it in turn", key, owner)
		}
		owners[n].UID = r.Get(owner).GetUID()
	}
	o.SetOwnerReferences(owners)
	for _, field := range []string{"uid", "resourceVersion", "generation", "managedFields", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"} {
		unstructured.RemoveNestedField(o.Object, "metadata", field)
	}
	completeConditions(o, r.World.Clock.Now())
	if err := write.Apply(r.Scene, o); err != nil {
		return fmt.Errorf("restoring %s: %w", key, err)
	}
	return nil
}

// completeConditions adds the fields that the API server insists on and a reader can do without.
func completeConditions(o *unstructured.Unstructured, now time.Time) {
	found, _, _ := unstructured.NestedFieldNoCopy(o.Object, "status", "conditions")
	conditions, _ := found.([]any)
	for _, item := range conditions {
		condition, isObject := item.(document.Fields)
		for name, value := range map[string]string{"lastTransitionTime": now.Format(time.RFC3339), "reason": "NoReasonReported", "message": ""} {
			if isObject && condition[name] == nil {
				condition[name] = value
			}
		}
	}
}

func (r restoration) beginDeletion(key object.Key, o *unstructured.Unstructured) error {
	if o.GetDeletionTimestamp() == nil {
		return nil
	}
	// Any other policy would take away the finalizer that stands for this one.
	policy := metav1.DeletePropagationBackground
	if slices.Contains(o.GetFinalizers(), metav1.FinalizerDeleteDependents) {
		policy = metav1.DeletePropagationForeground
	} else if slices.Contains(o.GetFinalizers(), metav1.FinalizerOrphanDependents) {
		policy = metav1.DeletePropagationOrphan
	}
	if err := r.API.Client.Delete(r.Context, r.Get(key).DeepCopy(), client.PropagationPolicy(policy)); err != nil {
		return fmt.Errorf("deleting %s: %w", key, err)
	}
	return nil
}
