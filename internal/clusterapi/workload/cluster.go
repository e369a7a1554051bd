package workload

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/cluster-api/controllers/clustercache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/cache"
	"github.com/seatrial/seatrial/internal/kube/store"
	"github.com/seatrial/seatrial/internal/trace"
)

var nodeKind = schema.GroupKind{Kind: "Node"}

// cluster is one workload cluster and a client of it. Writes go to a fake
// client, and from there to the store that reads and watches are served from.
type cluster struct {
	client.Client
	key     client.ObjectKey
	record  func(*trace.Entry)
	store   *store.Store
	cache   *cache.Cache
	watches map[string]bool
}

func newCluster(ctx context.Context, all *Clusters, key client.ObjectKey) (*cluster, error) {
	// The default tracker first parses the schema of all of Kubernetes.
	tracker := clienttesting.NewObjectTracker(all.scheme, serializer.NewCodecFactory(all.scheme).UniversalDecoder())
	c := &cluster{
		Client: fake.NewClientBuilder().WithScheme(all.scheme).WithRESTMapper(all.mapper).WithObjectTracker(tracker).Build(),
		key:    key, record: all.record, store: store.New(), watches: map[string]bool{},
	}
	c.cache = cache.New(cache.Options{Store: c.store, Scheme: all.scheme, Mapper: all.mapper})
	byProviderID := clustercache.NodeProviderIDIndex
	if err := c.cache.IndexField(ctx, byProviderID.Object, byProviderID.Field, byProviderID.ExtractValue); err != nil {
		return nil, err
	}
	// A drain lists Pods by this field, which a real API server indexes.
	return c, c.cache.IndexField(ctx, &corev1.Pod{}, "spec.nodeName", func(pod client.Object) []string {
		return []string{pod.(*corev1.Pod).Spec.NodeName}
	})
}

func (c *cluster) Get(ctx context.Context, key client.ObjectKey, out client.Object, opts ...client.GetOption) error {
	return c.cache.Get(ctx, key, out, opts...)
}

func (c *cluster) List(ctx context.Context, out client.ObjectList, opts ...client.ListOption) error {
	return c.cache.List(ctx, out, opts...)
}

func (c *cluster) Patch(ctx context.Context, o client.Object, patch client.Patch, opts ...client.PatchOption) error {
	// An API server ignores a patch that holds only the resource version. The fake client would make a new version, and so an event.
	onlyLock := fmt.Sprintf(`{"metadata":{"resourceVersion":%q}}`, o.GetResourceVersion())
	if data, err := patch.Data(o); err == nil && (string(data) == "{}" || string(data) == onlyLock) {
		return c.Get(ctx, client.ObjectKeyFromObject(o), o)
	}
	return c.publish(ctx, trace.ClusterAPI, o.GetName(), c.Client.Patch(ctx, o, patch, opts...))
}

func (c *cluster) Delete(ctx context.Context, o client.Object, opts ...client.DeleteOption) error {
	return c.publish(ctx, trace.ClusterAPI, o.GetName(), c.Client.Delete(ctx, o, opts...))
}

// publish copies a Node to the store and the trace, unless the write to it failed.
func (c *cluster) publish(ctx context.Context, actor trace.Actor, name string, written error) error {
	if written != nil {
		return written
	}
	var published *unstructured.Unstructured
	node := &corev1.Node{}
	if err := c.Client.Get(ctx, client.ObjectKey{Name: name}, node); err == nil {
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(node)
		if err != nil {
			return err
		}
		published = &unstructured.Unstructured{Object: content}
		published.SetGroupVersionKind(nodeKind.WithVersion("v1"))
	} else if client.IgnoreNotFound(err) != nil {
		return err
	}
	change := c.store.Set(object.NewKey(nodeKind, "", name), published).Change
	c.record(&trace.Entry{Type: trace.Change, Actor: actor, Object: change.Key, Change: &change, Text: fmt.Sprintf("%s in workload cluster %s", change.What(), c.key)})
	return nil
}
