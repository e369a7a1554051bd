package watch

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/seatrial/seatrial/operator/internal/owner"
)

// Targets are the objects that a controller reconciles.
type Targets[T client.Object] struct {
	// Reader is the cache.
	Reader client.Reader
	// NewList returns an empty list of T.
	NewList func() client.ObjectList
}

// Find returns the targets that the options select and match accepts.
func (t Targets[T]) Find(ctx context.Context, match func(T) bool, opts ...client.ListOption) []T {
	var found []T
	list := t.NewList()
	err := t.Reader.List(ctx, list, opts...)
	if err == nil {
		err = meta.EachListItem(list, func(item runtime.Object) error {
			if target, ok := item.(T); ok && match(target) {
				found = append(found, target)
			}
			return nil
		})
	}
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot tell which objects an event concerns; the periodic check will catch up")
	}
	return found
}

// Requests returns a request for each target that Find returns.
func (t Targets[T]) Requests(ctx context.Context, match func(T) bool, opts ...client.ListOption) []ctrl.Request {
	var requests []ctrl.Request
	for _, target := range t.Find(ctx, match, opts...) {
		requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(target)})
	}
	return requests
}

// InCluster returns a request for each target that belongs to the named Cluster.
func (t Targets[T]) InCluster(ctx context.Context, namespace, cluster string) []ctrl.Request {
	if cluster == "" {
		return nil
	}
	return t.Requests(ctx, func(target T) bool { return owner.ClusterName(target) == cluster }, client.InNamespace(namespace))
}

// SameCluster wakes the targets that belong to the same Cluster as the changed object.
func (t Targets[T]) SameCluster() handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) []ctrl.Request {
		return t.InCluster(ctx, changed.GetNamespace(), owner.ClusterName(changed))
	})
}

// Cluster wakes a Cluster's targets when it comes, goes, is paused or unpaused, or is provisioned.
func Cluster[T client.Object](b *builder.Builder, targets Targets[T]) {
	b.Watches(&clusterv1.Cluster{},
		handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, cluster client.Object) []ctrl.Request {
			return targets.InCluster(ctx, cluster.GetNamespace(), cluster.GetName())
		}),
		builder.WithPredicates(Changed(func(c *clusterv1.Cluster) [2]bool {
			return [2]bool{ptr.Deref(c.Spec.Paused, false), ptr.Deref(c.Status.Initialization.InfrastructureProvisioned, false)}
		})))
}

// Machine wakes a Machine's infrastructure machine when the Machine comes, goes, or changes its spec or labels.
func Machine(b *builder.Builder, infrastructureKind string) {
	type intent struct {
		spec     clusterv1.MachineSpec
		labels   map[string]string
		deleting bool
	}
	b.Watches(&clusterv1.Machine{},
		handler.EnqueueRequestsFromMapFunc(func(_ context.Context, obj client.Object) []ctrl.Request {
			machine, ok := obj.(*clusterv1.Machine)
			if !ok || machine.Spec.InfrastructureRef.Kind != infrastructureKind {
				return nil
			}
			return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: machine.Namespace, Name: machine.Spec.InfrastructureRef.Name}}}
		}),
		builder.WithPredicates(Changed(func(m *clusterv1.Machine) intent {
			spec := m.Spec
			spec.ProviderID = "" // Cluster API only copies ours.
			return intent{spec, m.Labels, !m.DeletionTimestamp.IsZero()}
		})))
}

// ControlPlane wakes a Cluster's targets when a control plane Machine goes, or when view changes for any of its Machines.
func ControlPlane[T client.Object, V any](b *builder.Builder, targets Targets[T], view func(*clusterv1.Machine) V) {
	b.Watches(&clusterv1.Machine{}, targets.SameCluster(), builder.WithPredicates(Changed(view), predicate.Funcs{
		CreateFunc: func(event.CreateEvent) bool { return false },
		DeleteFunc: func(e event.DeleteEvent) bool {
			_, controlPlane := e.Object.GetLabels()[clusterv1.MachineControlPlaneLabel]
			return controlPlane
		},
	}))
}

// Content watches Secrets or ConfigMaps by their metadata alone, so that the cache holds no data;
// read them with Pass.Live. users returns the requests for one that has changed.
func Content(b *builder.Builder, kind client.Object, users func(context.Context, client.ObjectKey) []ctrl.Request) {
	b.WatchesMetadata(kind,
		handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) []ctrl.Request {
			return users(ctx, client.ObjectKeyFromObject(changed))
		}),
		builder.WithPredicates(contentChanged()))
}
