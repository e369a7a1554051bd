package v1alpha2

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// LinodeClusterTemplate is what a ClusterClass stamps LinodeClusters from.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=linodeclustertemplates,scope=Namespaced,categories=cluster-api,shortName=lct
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1alpha2"
// +kubebuilder:metadata:labels="cluster.x-k8s.io/provider=infrastructure-linode"
// +kubebuilder:metadata:labels="clusterctl.cluster.x-k8s.io="
type LinodeClusterTemplate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec LinodeClusterTemplateSpec `json:"spec"`
}

// LinodeClusterTemplateSpec holds the template.
type LinodeClusterTemplateSpec struct {
	Template LinodeClusterTemplateResource `json:"template"`
}

// LinodeClusterTemplateResource is the LinodeCluster to be made.
type LinodeClusterTemplateResource struct {
	ObjectMeta clusterv1.ObjectMeta `json:"metadata,omitempty,omitzero"`
	Spec       LinodeClusterSpec    `json:"spec"`
}

// LinodeClusterTemplateList is a list of LinodeClusterTemplate objects.
//
// +kubebuilder:object:root=true
type LinodeClusterTemplateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []LinodeClusterTemplate `json:"items"`
}

// LinodeMachineTemplate is what LinodeMachines are stamped from. A change to it reaches new machines only.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=linodemachinetemplates,scope=Namespaced,categories=cluster-api,shortName=lmt
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1alpha2"
// +kubebuilder:metadata:labels="cluster.x-k8s.io/provider=infrastructure-linode"
// +kubebuilder:metadata:labels="clusterctl.cluster.x-k8s.io="
// +kubebuilder:subresource:status
type LinodeMachineTemplate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec LinodeMachineTemplateSpec `json:"spec"`
	// +optional
	Status LinodeMachineTemplateStatus `json:"status,omitzero"`
}

// LinodeMachineTemplateSpec holds the template.
type LinodeMachineTemplateSpec struct {
	Template LinodeMachineTemplateResource `json:"template"`
}

// LinodeMachineTemplateResource is the LinodeMachine to be made.
type LinodeMachineTemplateResource struct {
	ObjectMeta clusterv1.ObjectMeta `json:"metadata,omitempty,omitzero"`
	Spec       LinodeMachineSpec    `json:"spec"`
}

// LinodeMachineTemplateStatus describes the machines that the template would make. It is set once a Cluster owns the template.
type LinodeMachineTemplateStatus struct {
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

// LinodeMachineTemplateList is a list of LinodeMachineTemplate objects.
//
// +kubebuilder:object:root=true
type LinodeMachineTemplateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []LinodeMachineTemplate `json:"items"`
}
