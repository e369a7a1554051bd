package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ID identifies something in the cloud.
// +kubebuilder:validation:MaxLength=36
// +kubebuilder:validation:Pattern=`^[0-9a-fA-F-]{36}$`
type ID string

// MachineType is a server flavour, such as c2i.2.
// +kubebuilder:validation:MaxLength=127
// +kubebuilder:validation:Pattern=`^[a-z0-9][a-z0-9.-]*[a-z0-9]$`
type MachineType string

// KeyName names a key pair of the service account.
// +kubebuilder:validation:MaxLength=127
// +kubebuilder:validation:Pattern=`^[A-Za-z0-9_.@-]+$`
type KeyName string

// ObjectName is the name of a Kubernetes object.
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
type ObjectName string

// LabelValue is the value of a cloud label.
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:Pattern=`^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$`
type LabelValue string

// Labels are put on cloud resources when they are created. The operator's own labels win over them.
// +kubebuilder:validation:MaxProperties=64
// +kubebuilder:validation:XValidation:rule=`self.all(k, !format.qualifiedName().validate(k).hasValue())`,message="keys must be valid Kubernetes label keys"
type Labels map[string]LabelValue

// Network names a network that already exists. The operator never changes or deletes it.
type Network struct {
	// ID is the network's ID.
	ID ID `json:"id"`
}

// RootVolume describes a server's boot volume.
// +kubebuilder:validation:XValidation:rule="!has(self.deleteOnTermination) || (has(self.sizeGiB) && self.sizeGiB > 0) || has(self.performanceClass)",message="deleteOnTermination needs sizeGiB or performanceClass"
type RootVolume struct {
	// SizeGiB is the size. Unset or 0 leaves it to the cloud.
	// +kubebuilder:validation:Minimum=0
	// +optional
	SizeGiB int64 `json:"sizeGiB,omitempty"`

	// PerformanceClass is, for example, storage_premium_perf6. Unset leaves it to the cloud.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=127
	// +optional
	PerformanceClass string `json:"performanceClass,omitempty"`

	// DeleteOnTermination deletes the volume with its server. Unset means true.
	// +optional
	DeleteOnTermination *bool `json:"deleteOnTermination,omitempty"`
}

// Initialization is the part of the status that Cluster API waits on.
type Initialization struct {
	// Provisioned turns true once and stays so. Unset means not yet.
	// +optional
	Provisioned bool `json:"provisioned,omitempty"`
}

// PendingCreate records a create request whose result no read of the cloud has shown yet.
type PendingCreate struct {
	// Resource says what was asked for.
	// +kubebuilder:validation:MaxLength=63
	Resource string `json:"resource"`

	// Time is when it was last asked for.
	Time metav1.Time `json:"time"`
}

// TemplateMetadata is copied to the objects made from a template.
type TemplateMetadata struct {
	// Labels to copy. Unset means none.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations to copy. Unset means none.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}
