// Package workload stands in for the clusters that Cluster API creates. Each
// holds only Nodes, which a simulated kubelet keeps in step with the cloud's
// servers, and Cluster API's controllers reach it through ClusterCache as usual.
package workload
