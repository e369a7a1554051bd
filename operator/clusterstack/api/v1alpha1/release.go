package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// ReleaseFinalizer holds a release until no Cluster uses it and its objects are gone.
	ReleaseFinalizer = "clusterstackrelease.clusterstack.x-k8s.io"

	// InstanceLabel has the value InstanceOwned on every object that a release applied.
	InstanceLabel = "clusterstack.x-k8s.io/instance"
	// InstanceOwned is the value of InstanceLabel.
	InstanceOwned = "owned"
)

// ClusterStackRelease installs one release. Its name is the release's tag at the source.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=cskr
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="K8s Version",type=string,JSONPath=".status.kubernetesVersion"
// +kubebuilder:printcolumn:name=Ready,type=boolean,JSONPath=".status.ready"
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=".status.conditions[?(@.type=='Ready')].reason"
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=".status.conditions[?(@.type=='Ready')].message"
type ClusterStackRelease struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	Spec ClusterStackReleaseSpec `json:"spec"`
	// +optional
	Status ClusterStackReleaseStatus `json:"status,omitzero"`
}

// ClusterStackReleaseSpec says what a release waits for.
type ClusterStackReleaseSpec struct {
	// ProviderRef names the provider's object, in the release's namespace, whose
	// status.ready must be true before the chart is applied. Unset means no provider.
	// +optional
	ProviderRef *corev1.ObjectReference `json:"providerRef,omitempty"`
}

// ClusterStackReleaseStatus says what has been installed.
type ClusterStackReleaseStatus struct {
	// Ready turns true once the chart has been applied, and stays true.
	// +kubebuilder:default=false
	// +optional
	Ready bool `json:"ready,omitempty"`
	// KubernetesVersion is the one that Clusters of this release run. Unset means not downloaded yet.
	// +optional
	KubernetesVersion string `json:"kubernetesVersion,omitempty"`
	// Resources are the chart's objects. Each is recorded before it is applied. Unset means none yet.
	// +optional
	Resources []Resource `json:"resources,omitempty"`
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// Resource is one object of a chart.
type Resource struct {
	// Group is unset for the core group.
	// +optional
	Group     string `json:"group,omitempty"`
	Version   string `json:"version"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`

	Status ResourceStatus `json:"status"`
	// Error is why it is not synced. Unset means that it is, or has not been tried.
	// +optional
	Error string `json:"error,omitempty"`
}

// ResourceStatus says whether an object is as its chart has it.
//
// +kubebuilder:validation:Enum=synced;not-synced
type ResourceStatus string

// The values of ResourceStatus.
const (
	Synced    ResourceStatus = "synced"
	NotSynced ResourceStatus = "not-synced"
)

// ClusterStackReleaseList is a list of ClusterStackReleases.
//
// +kubebuilder:object:root=true
type ClusterStackReleaseList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ClusterStackRelease `json:"items"`
}
