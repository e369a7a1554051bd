// Package clusterstack keeps the ClusterClasses of a cluster stack installed, from
// the releases that a GitHub repository, an OCI registry or a folder holds.
package clusterstack

//go:generate controller-gen object crd paths=./api/... output:crd:dir=../config/clusterstack/crd
//go:generate controller-gen rbac:roleName=seatrial-clusterstack paths=. output:rbac:dir=../config/clusterstack/rbac

// +kubebuilder:rbac:groups=clusterstack.x-k8s.io,resources=clusterstacks,verbs=get;list;watch
// +kubebuilder:rbac:groups=clusterstack.x-k8s.io,resources=clusterstackreleases,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=clusterstack.x-k8s.io,resources=clusterstacks/status;clusterstackreleases/status,verbs=patch
// +kubebuilder:rbac:groups=clusterstack.x-k8s.io,resources=clusterstackreleases/finalizers,verbs=update
// +kubebuilder:rbac:groups=infrastructure.clusterstack.x-k8s.io,resources=*,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=clusters,verbs=get;list;watch
// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=clusterclasses,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io;bootstrap.cluster.x-k8s.io;controlplane.cluster.x-k8s.io,resources=*,verbs=get;create;patch;delete
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;create;patch;delete
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch
