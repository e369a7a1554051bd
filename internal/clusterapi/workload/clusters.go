package workload

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/controllers/clustercache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/seatrial/seatrial/internal/trace"
)

// Clusters are a scenario's workload clusters. Use it only from the turn that is running.
type Clusters struct {
	scheme *runtime.Scheme
	mapper meta.RESTMapper
	record func(*trace.Entry)

	byKey map[client.ObjectKey]*cluster
	// onConnect wakes the controllers that wait for a cluster to answer.
	onConnect []func(client.ObjectKey)
}

var _ clustercache.ClusterCache = (*Clusters)(nil)

// NewClusters returns an empty set. Each change to a Node goes to record.
func NewClusters(scheme *runtime.Scheme, mapper meta.RESTMapper, record func(*trace.Entry)) *Clusters {
	return &Clusters{scheme: scheme, mapper: mapper, record: record, byKey: map[client.ObjectKey]*cluster{}}
}

// Deliver shows every change of a Node to the controllers that watch it.
func (c *Clusters) Deliver() error {
	for _, key := range c.keys() {
		if err := c.byKey[key].cache.Deliver(); err != nil {
			return err
		}
	}
	return nil
}

// Nodes counts a cluster's Nodes.
func (c *Clusters) Nodes(key client.ObjectKey) int {
	if found := c.byKey[key]; found != nil {
		return len(found.store.List(nodeKind))
	}
	return 0
}

func (c *Clusters) keys() []client.ObjectKey {
	return slices.SortedFunc(maps.Keys(c.byKey), func(a, b client.ObjectKey) int { return strings.Compare(a.String(), b.String()) })
}

func (c *Clusters) get(ctx context.Context, key client.ObjectKey) (*cluster, error) {
	if c.byKey[key] == nil {
		created, err := newCluster(ctx, c, key)
		if err != nil {
			return nil, err
		}
		c.byKey[key] = created
	}
	return c.byKey[key], nil
}

// GetClient returns a client of a workload cluster.
func (c *Clusters) GetClient(ctx context.Context, key client.ObjectKey) (client.Client, error) {
	return c.get(ctx, key)
}

// GetReader is GetClient.
func (c *Clusters) GetReader(ctx context.Context, key client.ObjectKey) (client.Reader, error) {
	return c.get(ctx, key)
}

// GetUncachedClient is GetClient.
func (c *Clusters) GetUncachedClient(ctx context.Context, key client.ObjectKey) (client.Client, error) {
	return c.get(ctx, key)
}

// GetRESTConfig fails: there is no server to connect to.
func (c *Clusters) GetRESTConfig(context.Context, client.ObjectKey) (*rest.Config, error) {
	return nil, errors.New("a simulated workload cluster has no endpoint")
}

// Watch starts a watch, once for each name.
func (c *Clusters) Watch(ctx context.Context, key client.ObjectKey, watcher clustercache.Watcher) error {
	target, err := c.get(ctx, key)
	if err != nil || target.watches[watcher.Name()] {
		return err
	}
	target.watches[watcher.Name()] = true
	return watcher.Watch(target.cache)
}

// GetHealthCheckingState says that the cluster answered just now, by the wall
// clock, which is what Cluster API compares it with.
func (c *Clusters) GetHealthCheckingState(context.Context, client.ObjectKey) clustercache.HealthCheckingState {
	return clustercache.HealthCheckingState{LastProbeTime: time.Now(), LastProbeSuccessTime: time.Now()}
}

// GetClusterSource returns a source that fires when a cluster gets its first Node.
func (c *Clusters) GetClusterSource(_ string, affected func(context.Context, client.Object) []reconcile.Request, _ ...clustercache.GetClusterSourceOption) source.Source {
	return source.Func(func(ctx context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		c.onConnect = append(c.onConnect, func(key client.ObjectKey) {
			for _, request := range affected(ctx, &clusterv1.Cluster{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}) {
				queue.Add(request)
			}
		})
		return nil
	})
}
