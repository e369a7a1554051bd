package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// StackitClusterTemplate is a pattern for StackitClusters.
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=stackitclustertemplates,shortName=stict,scope=Namespaced,categories=cluster-api
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1alpha1";"cluster.x-k8s.io/provider=infrastructure-stackit"
type StackitClusterTemplate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec StackitClusterTemplateSpec `json:"spec"`
}

// StackitClusterTemplateList is a list of StackitClusterTemplates.
// +kubebuilder:object:root=true
type StackitClusterTemplateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []StackitClusterTemplate `json:"items"`
}

// StackitClusterTemplateSpec holds the pattern.
type StackitClusterTemplateSpec struct {
	// Template is the object to make.
	Template StackitClusterTemplateResource `json:"template"`
}

// StackitClusterTemplateResource is a StackitCluster without a name.
type StackitClusterTemplateResource struct {
	// Metadata unset means no labels or annotations.
	// +optional
	Metadata TemplateMetadata `json:"metadata,omitzero"`

	// Spec never changes: make a new template instead. An admission policy sees to that.
	Spec StackitClusterSpec `json:"spec"`
}

// StackitMachineTemplate is a pattern for StackitMachines.
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=stackitmachinetemplates,shortName=stimt,scope=Namespaced,categories=cluster-api
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1alpha1";"cluster.x-k8s.io/provider=infrastructure-stackit"
// +kubebuilder:subresource:status
type StackitMachineTemplate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec StackitMachineTemplateSpec `json:"spec"`
	// +optional
	Status StackitMachineTemplateStatus `json:"status,omitzero"`
}

// StackitMachineTemplateStatus describes the machines that the template would make. It is set once a Cluster owns the template.
type StackitMachineTemplateStatus struct {
	// Capacity is what one machine has. The cluster autoscaler needs it to scale from zero.
	// +optional
	Capacity corev1.ResourceList `json:"capacity,omitempty"`

	// Conditions are Ready, CredentialsReady and Paused.
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=32
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// StackitMachineTemplateList is a list of StackitMachineTemplates.
// +kubebuilder:object:root=true
type StackitMachineTemplateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []StackitMachineTemplate `json:"items"`
}

// StackitMachineTemplateSpec holds the pattern.
type StackitMachineTemplateSpec struct {
	// Template is the object to make.
	Template StackitMachineTemplateResource `json:"template"`
}

// StackitMachineTemplateResource is a StackitMachine without a name.
type StackitMachineTemplateResource struct {
	// Metadata unset means no labels or annotations.
	// +optional
	Metadata TemplateMetadata `json:"metadata,omitzero"`

	// Spec never changes: make a new template instead. An admission policy sees to that.
	// +kubebuilder:validation:XValidation:rule="!has(self.providerID)",message="a template may not set providerID"
	Spec StackitMachineSpec `json:"spec"`
}
