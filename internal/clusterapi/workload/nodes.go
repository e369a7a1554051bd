package workload

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
)

// AllNodes returns the Nodes of every cluster, by cluster and name. They are shared: read only.
func (c *Clusters) AllNodes() (nodes []*unstructured.Unstructured) {
	for _, key := range c.keys() {
		nodes = append(nodes, c.byKey[key].store.List(nodeKind)...)
	}
	return nodes
}

// LastNode returns the latest state of the Node with a name, even if it is gone, or nil if no cluster ever had one.
func (c *Clusters) LastNode(name string) *unstructured.Unstructured {
	for _, key := range c.keys() {
		if node := c.byKey[key].store.Last(object.NewKey(nodeKind, "", name)); node != nil {
			return node
		}
	}
	return nil
}
