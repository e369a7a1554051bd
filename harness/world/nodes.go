package world

import (
	"cmp"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clusterapi/workload"
)

// SetNodeReady overrides what a Machine's Node reports, now or once it appears.
func (w *World) SetNodeReady(machine object.Key, ready bool) {
	w.kubelet.Ready[machine] = ready
	w.book(w.kubelet)
}

// KeepNodeOut stops a Machine's server from becoming a Node. A Node that is there already stays.
// onMiss runs each time that the Node would have appeared.
func (w *World) KeepNodeOut(machine object.Key, onMiss func()) { w.kubelet.KeepOut(machine, onMiss) }

// LetNodeJoin undoes KeepNodeOut, and reports whether there was anything to undo.
func (w *World) LetNodeJoin(machine object.Key) bool {
	w.book(w.kubelet)
	return w.kubelet.LetIn(machine)
}

// Nodes counts the Nodes in a Cluster's workload cluster.
func (w *World) Nodes(cluster object.Key) int {
	return w.kubelet.Clusters.Nodes(client.ObjectKey{Namespace: cluster.Namespace, Name: cluster.Name})
}

// hosts returns the servers that were made for Machines.
func (w *World) hosts() []workload.Host {
	byInfrastructure := map[object.Key]workload.Host{}
	for _, machine := range w.List(object.CoreKind("Machine")) {
		infrastructure, _ := object.Infrastructure(machine)
		byInfrastructure[infrastructure] = workload.Host{
			Cluster: client.ObjectKey{Namespace: machine.GetNamespace(), Name: object.Text(machine, "spec", "clusterName")},
			Machine: object.KeyOf(machine),
			Name:    cmp.Or(object.Text(machine, "status", "nodeRef", "name"), infrastructure.Name),
		}
	}
	var hosts []workload.Host
	for _, server := range w.cloud.ResourcesOf(fakecloud.Server) {
		if host, ok := byInfrastructure[w.makers[server.MadeFor].key]; ok {
			host.ProviderID, host.Running = server.ProviderID, server.Running
			hosts = append(hosts, host)
		}
	}
	return hosts
}
