package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// StackitCluster is the load balancer and bastion of one Cluster.
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=stackitclusters,shortName=stic,scope=Namespaced,categories=cluster-api
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1alpha1";"cluster.x-k8s.io/provider=infrastructure-stackit"
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=boolean,JSONPath=`.status.ready`
// +kubebuilder:printcolumn:name="Region",type=string,JSONPath=`.spec.region`
// +kubebuilder:printcolumn:name="Endpoint",type=string,JSONPath=`.status.apiServerEndpoint.host`
// +kubebuilder:printcolumn:name="Bastion IP",type=string,JSONPath=`.status.bastion.publicIP`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Network ID",type=string,JSONPath=`.spec.network.id`,priority=1
// +kubebuilder:printcolumn:name="Project ID",type=string,JSONPath=`.spec.projectID`,priority=1
// +kubebuilder:validation:XValidation:rule="!oldSelf.?status.?apiServerLoadBalancerID.hasValue() || self.spec.?apiServerLoadBalancer.?enabled.orValue(false) == oldSelf.spec.?apiServerLoadBalancer.?enabled.orValue(false)",message="apiServerLoadBalancer.enabled is immutable once the load balancer exists"
// +kubebuilder:validation:XValidation:rule="!oldSelf.?status.?bastion.?serverID.hasValue() || !oldSelf.spec.?bastion.?enabled.orValue(false) || !self.spec.?bastion.?enabled.orValue(false) || (self.spec.bastion.imageID == oldSelf.spec.bastion.imageID && self.spec.bastion.machineType == oldSelf.spec.bastion.machineType && self.spec.bastion.sshKeyName == oldSelf.spec.bastion.sshKeyName && has(self.spec.bastion.rootVolume) == has(oldSelf.spec.bastion.rootVolume) && (!has(self.spec.bastion.rootVolume) || self.spec.bastion.rootVolume == oldSelf.spec.bastion.rootVolume))",message="the imageID, machineType, sshKeyName and rootVolume of a running bastion are immutable: disable the bastion first"
type StackitCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:validation:XValidation:rule="self.projectID == oldSelf.projectID",message="projectID is immutable"
	// +kubebuilder:validation:XValidation:rule="self.region == oldSelf.region",message="region is immutable"
	// +kubebuilder:validation:XValidation:rule="self.credentialsSecretRef == oldSelf.credentialsSecretRef",message="credentialsSecretRef is immutable"
	// +kubebuilder:validation:XValidation:rule="self.network == oldSelf.network",message="network is immutable"
	Spec StackitClusterSpec `json:"spec"`
	// +optional
	Status StackitClusterStatus `json:"status,omitzero"`
}

// StackitClusterList is a list of StackitClusters.
// +kubebuilder:object:root=true
type StackitClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []StackitCluster `json:"items"`
}

// StackitClusterSpec is what a cluster needs in the cloud.
// +kubebuilder:validation:XValidation:rule="self.?apiServerLoadBalancer.?enabled.orValue(false) || self.?controlPlaneEndpoint.?host.hasValue()",message="controlPlaneEndpoint.host is required unless apiServerLoadBalancer.enabled is true"
type StackitClusterSpec struct {
	// ProjectID is the project that holds everything.
	ProjectID ID `json:"projectID"`

	// Region is, for example, eu01.
	// +kubebuilder:validation:MaxLength=4
	// +kubebuilder:validation:Pattern=`^[a-z]{2}[0-9]{2}$`
	Region string `json:"region"`

	// CredentialsSecretRef names the Secret whose key serviceaccount.json holds a service account key.
	CredentialsSecretRef SecretReference `json:"credentialsSecretRef"`

	// Network is where the load balancer and the bastion go.
	Network Network `json:"network"`

	// APIServerLoadBalancer asks for a load balancer. Unset means none.
	// +optional
	APIServerLoadBalancer LoadBalancer `json:"apiServerLoadBalancer,omitzero"`

	// ControlPlaneEndpoint is where the API server is reached. Unset means at the load balancer,
	// whose address the operator then fills in. It never changes a value that is set.
	// +optional
	ControlPlaneEndpoint Endpoint `json:"controlPlaneEndpoint,omitzero"`

	// Bastion asks for an SSH jump host. Unset means none.
	// +optional
	Bastion Bastion `json:"bastion,omitzero"`

	// AdditionalLabels go on the cluster-wide resources. Unset means none.
	// +optional
	AdditionalLabels Labels `json:"additionalLabels,omitempty"`
}

// SecretReference names a Secret.
type SecretReference struct {
	// Name is the Secret's name.
	Name ObjectName `json:"name"`

	// Namespace unset means the object's own. A Secret elsewhere must admit this
	// namespace in its annotation infrastructure.cluster.x-k8s.io/allowed-namespaces.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$`
	// +optional
	Namespace string `json:"namespace,omitempty"`
}

// LoadBalancer describes the load balancer in front of the API servers.
type LoadBalancer struct {
	// Enabled unset means false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`
}

// Endpoint is the address of an API server.
type Endpoint struct {
	// Host is a name or an IP address. Unset means that of the load balancer, with its port.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Host string `json:"host,omitempty"`

	// Port unset means 6443.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +kubebuilder:default=6443
	// +optional
	Port int32 `json:"port,omitempty"`
}

// StackitClusterStatus is what the operator last saw. All of it can be rebuilt from the cloud.
type StackitClusterStatus struct {
	// Ready mirrors the Ready condition.
	// +kubebuilder:default=false
	// +optional
	Ready bool `json:"ready"`

	// Initialization says whether the cluster has ever been ready.
	// +optional
	Initialization Initialization `json:"initialization,omitzero"`

	// APIServerEndpoint is the endpoint in use. Unset means that there is none yet.
	// +optional
	APIServerEndpoint Endpoint `json:"apiServerEndpoint,omitzero"`

	// APIServerLoadBalancerID is the load balancer's name, which is its only identifier.
	// +optional
	APIServerLoadBalancerID string `json:"apiServerLoadBalancerID,omitempty"`

	// APIServerTargets names the StackitMachines that the load balancer sends traffic to.
	// +listType=set
	// +optional
	APIServerTargets []string `json:"apiServerTargets,omitempty"`

	// Bastion lists the parts of the bastion that exist.
	// +optional
	Bastion BastionStatus `json:"bastion,omitzero"`

	// FailureDomains are the region's availability zones.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=100
	// +optional
	FailureDomains []clusterv1.FailureDomain `json:"failureDomains,omitempty"`

	// PendingCreates keeps a resource that the cloud is slow to list from being made twice or left behind.
	// +listType=map
	// +listMapKey=resource
	// +kubebuilder:validation:MaxItems=16
	// +optional
	PendingCreates []PendingCreate `json:"pendingCreates,omitempty"`

	// Conditions are Ready, CredentialsReady, NetworkReady, LoadBalancerReady, BastionReady and Paused.
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=32
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}
