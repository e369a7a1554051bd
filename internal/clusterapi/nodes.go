package clusterapi

import (
	"cmp"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clusterapi/workload"
	"github.com/seatrial/seatrial/internal/scheduler"
)

// Nodes are those of the workload clusters. A Machine gets one when its server runs.
type Nodes struct {
	options Options
	kubelet *workload.Kubelet
}

func newNodes(options Options) *Nodes {
	n := &Nodes{options: options}
	n.kubelet = &workload.Kubelet{
		Clusters: workload.NewClusters(options.Scheme, options.Gateway.Server.Kinds, options.Loop.Judge.Record),
		Hosts:    n.hosts, Now: options.Loop.Clock.Now, Ready: map[object.Key]bool{},
	}
	return n
}

// hosts returns the servers that were made for Machines.
func (n *Nodes) hosts() (hosts []workload.Host) {
	byInfrastructure := map[object.Key]workload.Host{}
	for _, machine := range n.options.Gateway.Store.List(object.CoreKind("Machine")) {
		infrastructure, _ := object.Infrastructure(machine)
		byInfrastructure[infrastructure] = workload.Host{
			Cluster: client.ObjectKey{Namespace: machine.GetNamespace(), Name: object.Text(machine, "spec", "clusterName")},
			Machine: object.KeyOf(machine),
			Name:    cmp.Or(object.Text(machine, "status", "nodeRef", "name"), infrastructure.Name),
		}
	}
	for _, server := range n.options.Cloud.Servers() {
		creator, _ := n.options.Owners.Creator(server)
		if host, ok := byInfrastructure[creator]; ok {
			host.ProviderID, host.Running = server.ProviderID, server.Running
			hosts = append(hosts, host)
		}
	}
	return hosts
}

// Update books a turn in which the Nodes are brought in line with the servers.
func (n *Nodes) Update() { n.options.Loop.Schedule(n.kubelet, 0) }

// UpdateNow does that at once, before any controller can miss a Node.
func (n *Nodes) UpdateNow() { n.options.Loop.Run(scheduler.Turn{Worker: n.kubelet}) }

// SetReady overrides what a Machine's Node reports, now or once it appears.
func (n *Nodes) SetReady(machine object.Key, ready bool) {
	n.kubelet.Ready[machine] = ready
	n.Update()
}

// Count counts the Nodes in a Cluster's workload cluster.
func (n *Nodes) Count(cluster object.Key) int {
	return n.kubelet.Clusters.Nodes(client.ObjectKey{Namespace: cluster.Namespace, Name: cluster.Name})
}

// All returns the Nodes of every workload cluster. They are shared: read only.
func (n *Nodes) All() []*unstructured.Unstructured { return n.kubelet.Clusters.AllNodes() }

// Last returns the latest state of the Node with a name, even if it is gone, or nil if there never was one.
func (n *Nodes) Last(name string) *unstructured.Unstructured {
	return n.kubelet.Clusters.LastNode(name)
}

// KeepOut stops a Machine's server from becoming a Node. A Node that is there already stays.
// onMiss runs each time that the Node would have appeared.
func (n *Nodes) KeepOut(machine object.Key, onMiss func()) { n.kubelet.KeepOut(machine, onMiss) }

// LetIn undoes KeepOut, and reports whether there was anything to undo.
func (n *Nodes) LetIn(machine object.Key) bool {
	n.Update()
	return n.kubelet.LetIn(machine)
}
