// Package corecluster keeps one Cluster API Cluster that stands for the OpenShift cluster it
// runs in. No Cluster API provider made that control plane, so this controller declares it
// initialized, which the Machine controllers wait for. It reports on a ClusterOperator.
package corecluster

//go:generate controller-gen rbac:roleName=seatrial-corecluster paths=. output:rbac:dir=../config/corecluster/rbac

// +kubebuilder:rbac:groups=config.openshift.io,resources=infrastructures,verbs=get;list;watch
// +kubebuilder:rbac:groups=config.openshift.io,resources=clusteroperators,verbs=get;list;watch;create
// +kubebuilder:rbac:groups=config.openshift.io,resources=clusteroperators/status,verbs=patch
// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=clusters,verbs=get;list;watch;create
// +kubebuilder:rbac:groups=cluster.x-k8s.io,resources=clusters/status,verbs=patch
// +kubebuilder:rbac:groups=infrastructure.cluster.x-k8s.io,resources=awsclusters;azureclusters;gcpclusters;ibmpowervsclusters;metal3clusters;openstackclusters;vsphereclusters,verbs=get
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch
