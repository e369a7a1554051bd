package world

import (
	"cmp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/scheduler"
)

// CallerFor returns the caller to restore an object's cloud resources under, so that they count as
// made for it. The object need not exist yet. An empty cluster means the one it is known to be in, if any.
func (w *World) CallerFor(key object.Key, cluster string) fakecloud.Caller {
	caller := fakecloud.Caller{Kind: key.Kind, Namespace: key.Namespace, Name: key.Name, Cluster: cmp.Or(cluster, w.clusterOf[key])}
	if member := w.MemberOf(key.GroupKind()); member != nil {
		w.makers[caller] = maker{key, member}
	}
	return caller
}

// RegisterNodes gives each Machine whose server runs its Node, before any controller can miss it.
func (w *World) RegisterNodes() { w.run(scheduler.Turn{Worker: w.kubelet}) }

// CRDs returns those of the management cluster, by name. They are shared: read only.
func (b *Blueprint) CRDs() []*apiextensionsv1.CustomResourceDefinition {
	return slices.SortedFunc(slices.Values(b.sites[""].CRDs), func(a, b *apiextensionsv1.CustomResourceDefinition) int {
		return strings.Compare(a.Name, b.Name)
	})
}
