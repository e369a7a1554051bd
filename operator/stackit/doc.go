// Package stackit is the Cluster API infrastructure provider for STACKIT.
package stackit

//go:generate controller-gen object crd paths=./api/... output:crd:dir=../config/stackit/crd
//go:generate controller-gen rbac:roleName=seatrial-stackit paths=. output:rbac:dir=../config/stackit/rbac

// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=stackitclusters;stackitmachines,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=stackitclusters/status;stackitmachines/status;stackitmachinetemplates/status,verbs=patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=stackitmachinetemplates,verbs=get;list;watch
// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=clusters;machines,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch
