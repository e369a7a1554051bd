package upstream

import (
	"context"
	"slices"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/conditions"
	"sigs.k8s.io/cluster-api/util/index"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// giveUpKey finds, in the context of a request to a webhook, the function that cancels it.
type giveUpKey struct{}

// webhookReader is what Cluster API's webhooks read through.
type webhookReader struct{ live client.Reader }

// Get cuts short the 2 seconds for which the Cluster webhook polls a class that is
// missing or not reconciled. No controller can run while a write is under way.
func (r webhookReader) Get(ctx context.Context, key client.ObjectKey, out client.Object, opts ...client.GetOption) error {
	err := r.live.Get(context.WithoutCancel(ctx), key, out, opts...)
	if class, ok := out.(*clusterv1.ClusterClass); ok && !reconciled(class) {
		ctx.Value(giveUpKey{}).(context.CancelFunc)()
	}
	return err
}

func reconciled(class *clusterv1.ClusterClass) bool {
	return class.Generation == class.Status.ObservedGeneration && conditions.IsTrue(class, clusterv1.ClusterClassVariablesReadyCondition)
}

// List selects Clusters by their class, which only a cache with that index could.
func (r webhookReader) List(ctx context.Context, out client.ObjectList, opts ...client.ListOption) error {
	options := (&client.ListOptions{}).ApplyOptions(opts)
	byClass := options.FieldSelector
	clusters, isClusters := out.(*clusterv1.ClusterList)
	if !isClusters || byClass == nil {
		return r.live.List(context.WithoutCancel(ctx), out, opts...)
	}
	options.FieldSelector = nil
	err := r.live.List(context.WithoutCancel(ctx), clusters, options)
	class, _ := byClass.RequiresExactMatch(index.ClusterClassRefPath)
	clusters.Items = slices.DeleteFunc(clusters.Items, func(c clusterv1.Cluster) bool {
		return !slices.Contains(index.ClusterByClusterClassRef(&c), class)
	})
	return err
}
