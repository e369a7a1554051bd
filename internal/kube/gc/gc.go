// Package gc does the two jobs of kube-controller-manager that a management
// cluster cannot do without: collecting objects whose owners are gone, and
// emptying namespaces that are being deleted.
//
// It keeps no graph. Whenever a change may have left garbage, it goes through all stored objects
// once, in order, and makes its writes as an ordinary client. Those may make another sweep due.
package gc

import (
	"context"
	"reflect"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/refusal"
	"github.com/seatrial/seatrial/internal/kube/store"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

// Collector is a scheduler worker with a single item: one sweep.
type Collector struct {
	site    string
	store   *store.Store
	client  client.Client
	changes func() []stored.Change
	refused bool
}

// retryInterval is the time between tries of a write that a webhook refuses.
const retryInterval = 30 * time.Second

// New returns a collector for the named API server, which reads the store and writes through the client.
func New(site string, s *store.Store, c client.Client) *Collector {
	return &Collector{site: site, store: s, client: c, changes: s.Follow()}
}

// Name names the worker.
func (c *Collector) Name() string { return "garbage collector " + c.site }

// Subject says who sweeps.
func (c *Collector) Subject(types.NamespacedName) (trace.Actor, object.Key) {
	return trace.Kubernetes, object.Key{}
}

// needsSweep reports whether a change since the last call may have left work to do.
func (c *Collector) needsSweep() bool {
	return slices.ContainsFunc(c.changes(), func(change stored.Change) bool {
		if change.New == nil {
			return true
		}
		if change.Old == nil {
			return len(change.New.GetOwnerReferences()) > 0
		}
		deletionBegan := deleting(change.New) != deleting(change.Old)
		// A second deletion can give an object that is on its way out another policy.
		policy := policyOf(change.New)
		policyChanged := deleting(change.New) && policy != metav1.DeletePropagationBackground && policy != policyOf(change.Old)
		ownersChanged := !reflect.DeepEqual(change.Old.GetOwnerReferences(), change.New.GetOwnerReferences())
		return deletionBegan || policyChanged || ownersChanged
	})
}

// takeRefusal reports whether a webhook has refused a write since the last call. The sweep must then be repeated.
func (c *Collector) takeRefusal() (refused bool) {
	refused, c.refused = c.refused, false
	return refused
}

// tolerate notes a webhook's refusal, and returns any other error. The webhook
// chooses the status, so only the API server's words tell the two apart.
func (c *Collector) tolerate(err error) error {
	if err != nil && refusal.ByWebhook(err.Error()) {
		c.refused = true
		return nil
	}
	return err
}

// Work sweeps once. What that changes makes the next sweep due.
func (c *Collector) Work(ctx context.Context, _ types.NamespacedName) error {
	keys := c.store.Keys()
	byUID, dependents := map[types.UID]object.Key{}, map[types.UID][]object.Key{}
	for _, key := range keys {
		o := c.store.Get(key)
		byUID[o.GetUID()] = key
		for _, owner := range o.GetOwnerReferences() {
			dependents[owner.UID] = append(dependents[owner.UID], key)
		}
	}
	for _, key := range keys {
		o := c.store.Get(key)
		var err error
		switch {
		case o == nil:
		case !deleting(o):
			err = c.collect(ctx, o, byUID)
		case key.GroupKind() == namespaceKind:
			err = c.empty(ctx, o)
		default:
			err = c.release(ctx, o, dependents[o.GetUID()])
		}
		if err := c.tolerate(err); err != nil {
			return err
		}
	}
	return nil
}

// collect deletes an object once no owner holds it, and otherwise drops the owners that no longer do.
func (c *Collector) collect(ctx context.Context, o *unstructured.Unstructured, byUID map[types.UID]object.Key) error {
	owners := o.GetOwnerReferences()
	propagation := policyOf(o)
	holding := slices.DeleteFunc(slices.Clone(owners), func(reference metav1.OwnerReference) bool {
		owner := c.store.Get(byUID[reference.UID])
		// An owner in another namespace counts as absent.
		present := owner != nil && (owner.GetNamespace() == "" || owner.GetNamespace() == o.GetNamespace())
		if !present {
			return true
		}
		if waitsWith(owner, metav1.FinalizerDeleteDependents) {
			propagation = metav1.DeletePropagationForeground
			return true
		}
		return false
	})
	switch len(holding) {
	case len(owners):
		return nil
	case 0:
		return c.client.Delete(ctx, o.DeepCopy(), client.PropagationPolicy(propagation))
	}
	return c.patch(ctx, o, func(o *unstructured.Unstructured) { o.SetOwnerReferences(holding) })
}

// release removes the finalizer of a foreground or orphan deletion: the first once
// no dependent blocks it, and the second once the dependents no longer name this owner.
func (c *Collector) release(ctx context.Context, owner *unstructured.Unstructured, dependents []object.Key) error {
	orphaning := waitsWith(owner, metav1.FinalizerOrphanDependents)
	if !orphaning && !waitsWith(owner, metav1.FinalizerDeleteDependents) {
		return nil
	}
	isOwner := func(reference metav1.OwnerReference) bool { return reference.UID == owner.GetUID() }
	blocks := func(reference metav1.OwnerReference) bool {
		return isOwner(reference) && ptr.Deref(reference.BlockOwnerDeletion, false)
	}
	for _, key := range dependents {
		dependent := c.store.Get(key)
		switch {
		case dependent == nil:
		case orphaning:
			err := c.patch(ctx, dependent, func(o *unstructured.Unstructured) {
				o.SetOwnerReferences(slices.DeleteFunc(o.GetOwnerReferences(), isOwner))
			})
			if err != nil {
				return err
			}
		case slices.ContainsFunc(dependent.GetOwnerReferences(), blocks):
			return nil
		}
	}
	return c.patch(ctx, owner, func(o *unstructured.Unstructured) {
		o.SetFinalizers(slices.DeleteFunc(o.GetFinalizers(), func(finalizer string) bool {
			return finalizer == metav1.FinalizerOrphanDependents || finalizer == metav1.FinalizerDeleteDependents
		}))
	})
}

func (c *Collector) patch(ctx context.Context, o *unstructured.Unstructured, change func(*unstructured.Unstructured)) error {
	changed := o.DeepCopy()
	change(changed)
	return c.client.Patch(ctx, changed, client.MergeFrom(o))
}

func deleting(o *unstructured.Unstructured) bool { return o.GetDeletionTimestamp() != nil }

// policyOf returns the way of deleting an object that its own finalizers ask for.
func policyOf(o *unstructured.Unstructured) metav1.DeletionPropagation {
	switch {
	case slices.Contains(o.GetFinalizers(), metav1.FinalizerOrphanDependents):
		return metav1.DeletePropagationOrphan
	case slices.Contains(o.GetFinalizers(), metav1.FinalizerDeleteDependents):
		return metav1.DeletePropagationForeground
	}
	return metav1.DeletePropagationBackground
}

// waitsWith reports whether an object is being deleted and still has a finalizer.
func waitsWith(o *unstructured.Unstructured, finalizer string) bool {
	return deleting(o) && slices.Contains(o.GetFinalizers(), finalizer)
}
