package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// StackitMachine is the server of one Machine.
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=stackitmachines,shortName=stim,scope=Namespaced,categories=cluster-api
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1alpha1";"cluster.x-k8s.io/provider=infrastructure-stackit"
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=boolean,JSONPath=`.status.ready`
// +kubebuilder:printcolumn:name="State",type=string,JSONPath=`.status.instanceState`
// +kubebuilder:printcolumn:name="Zone",type=string,JSONPath=`.status.availabilityZone`
// +kubebuilder:printcolumn:name="Provider ID",type=string,JSONPath=`.spec.providerID`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:validation:XValidation:rule="!oldSelf.?status.?instanceID.hasValue() || (has(self.spec.additionalLabels) == has(oldSelf.spec.additionalLabels) && (!has(self.spec.additionalLabels) || self.spec.additionalLabels == oldSelf.spec.additionalLabels))",message="additionalLabels is immutable once the server exists"
type StackitMachine struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:validation:XValidation:rule="self.imageID == oldSelf.imageID",message="imageID is immutable"
	// +kubebuilder:validation:XValidation:rule="self.machineType == oldSelf.machineType",message="machineType is immutable"
	// +kubebuilder:validation:XValidation:rule="has(self.availabilityZone) == has(oldSelf.availabilityZone) && (!has(self.availabilityZone) || self.availabilityZone == oldSelf.availabilityZone)",message="availabilityZone is immutable"
	// +kubebuilder:validation:XValidation:rule="has(self.sshKeyName) == has(oldSelf.sshKeyName) && (!has(self.sshKeyName) || self.sshKeyName == oldSelf.sshKeyName)",message="sshKeyName is immutable"
	// +kubebuilder:validation:XValidation:rule="has(self.rootVolume) == has(oldSelf.rootVolume) && (!has(self.rootVolume) || self.rootVolume == oldSelf.rootVolume)",message="rootVolume is immutable"
	// +kubebuilder:validation:XValidation:rule="self.network == oldSelf.network",message="network is immutable"
	// +kubebuilder:validation:XValidation:rule="has(self.securityGroups) == has(oldSelf.securityGroups) && (!has(self.securityGroups) || self.securityGroups == oldSelf.securityGroups)",message="securityGroups is immutable"
	// +kubebuilder:validation:XValidation:rule="!has(oldSelf.providerID) || (has(self.providerID) && self.providerID == oldSelf.providerID)",message="providerID is immutable once set"
	Spec StackitMachineSpec `json:"spec"`
	// +optional
	Status StackitMachineStatus `json:"status,omitzero"`
}

// StackitMachineList is a list of StackitMachines.
// +kubebuilder:object:root=true
type StackitMachineList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []StackitMachine `json:"items"`
}

// StackitMachineSpec describes a server. Project, region and credentials are the StackitCluster's.
type StackitMachineSpec struct {
	// ProviderID is stackit://<server ID>. The operator sets it once the server runs.
	// +kubebuilder:validation:MaxLength=46
	// +kubebuilder:validation:Pattern=`^stackit://[0-9a-fA-F-]{36}$`
	// +optional
	ProviderID string `json:"providerID,omitempty"`

	// ImageID is the image to boot.
	ImageID ID `json:"imageID"`

	// MachineType is the server's flavour.
	MachineType MachineType `json:"machineType"`

	// AvailabilityZone counts only if the Machine has no failure domain. Unset means the cloud's choice.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z]{2}[0-9]{2}-[a-z0-9]+$`
	// +optional
	AvailabilityZone string `json:"availabilityZone,omitempty"`

	// SSHKeyName unset means no key pair.
	// +optional
	SSHKeyName KeyName `json:"sshKeyName,omitempty"`

	// RootVolume unset means the machine type's own disk.
	// +optional
	RootVolume RootVolume `json:"rootVolume,omitzero"`

	// Network is where the server goes.
	Network Network `json:"network"`

	// SecurityGroups are existing groups for the server to join. Unset means none.
	// +listType=set
	// +kubebuilder:validation:MaxItems=64
	// +optional
	SecurityGroups []ID `json:"securityGroups,omitempty"`

	// AdditionalLabels go on the server. Unset means none.
	// +optional
	AdditionalLabels Labels `json:"additionalLabels,omitempty"`
}

// StackitMachineStatus is what the operator last saw. All of it can be rebuilt from the cloud.
type StackitMachineStatus struct {
	// Ready mirrors the Ready condition.
	// +kubebuilder:default=false
	// +optional
	Ready bool `json:"ready"`

	// Initialization says whether the server has ever run.
	// +optional
	Initialization Initialization `json:"initialization,omitzero"`

	// ProviderID is a copy of spec.providerID.
	// +optional
	ProviderID string `json:"providerID,omitempty"`

	// InstanceID identifies the server. Unset means that there is none yet.
	// +optional
	InstanceID string `json:"instanceID,omitempty"`

	// InstanceState is the server's status in the cloud, such as ACTIVE.
	// +optional
	InstanceState string `json:"instanceState,omitempty"`

	// Addresses are the server's internal addresses.
	// +listType=atomic
	// +optional
	Addresses []clusterv1.MachineAddress `json:"addresses,omitempty"`

	// AvailabilityZone is where the server runs.
	// +optional
	AvailabilityZone string `json:"availabilityZone,omitempty"`

	// FailureDomain is AvailabilityZone under the name that Cluster API reads.
	// +optional
	FailureDomain string `json:"failureDomain,omitempty"`

	// PendingCreates keeps a resource that the cloud is slow to list from being made twice or left behind.
	// +listType=map
	// +listMapKey=resource
	// +kubebuilder:validation:MaxItems=16
	// +optional
	PendingCreates []PendingCreate `json:"pendingCreates,omitempty"`

	// Conditions are Ready, BootstrapReady, CredentialsReady, InstanceReady and Paused.
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=32
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}
