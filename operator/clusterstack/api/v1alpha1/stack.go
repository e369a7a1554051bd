package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ClusterStack asks for releases of one stack, for one minor version of Kubernetes.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=csk
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Provider,type=string,JSONPath=".spec.provider"
// +kubebuilder:printcolumn:name=ClusterStack,type=string,JSONPath=".spec.name"
// +kubebuilder:printcolumn:name=K8s,type=string,JSONPath=".spec.kubernetesVersion"
// +kubebuilder:printcolumn:name=Channel,type=string,JSONPath=".spec.channel"
// +kubebuilder:printcolumn:name=Autosubscribe,type=string,JSONPath=".spec.autoSubscribe"
// +kubebuilder:printcolumn:name=Usable,type=string,JSONPath=".status.usableVersions"
// +kubebuilder:printcolumn:name=Latest,type=string,JSONPath=".status.latestRelease"
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=".status.conditions[?(@.type=='Ready')].reason"
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=".status.conditions[?(@.type=='Ready')].message"
type ClusterStack struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec ClusterStackSpec `json:"spec"`
	// +optional
	Status ClusterStackStatus `json:"status,omitzero"`
}

// ClusterStackSpec says which releases are wanted.
//
// +kubebuilder:validation:XValidation:rule="self.noProvider || has(self.providerRef)",message="providerRef is required unless noProvider is true"
type ClusterStackSpec struct {
	// Provider is the first part of each release's name, such as docker.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="provider is immutable"
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]+([.][a-z0-9]+)*$')",message="provider is part of a release's name: use lower-case letters, digits and dots, and no '-'"
	Provider string `json:"provider"`

	// Name is the second part of each release's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="name is immutable"
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]+([.][a-z0-9]+)*$')",message="name is part of a release's name: use lower-case letters, digits and dots, and no '-'"
	Name string `json:"name"`

	// KubernetesVersion is a major and a minor version, such as "1.27".
	// +kubebuilder:validation:Pattern=`^\d\.\d+$`
	// +kubebuilder:validation:MaxLength=8
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="kubernetesVersion is immutable"
	// +kubebuilder:validation:XValidation:rule="!self.matches('^0|[.]0+$')",message="neither part of kubernetesVersion may be zero"
	KubernetesVersion string `json:"kubernetesVersion"`

	// Channel is what autoSubscribe follows. Unset means stable.
	// +kubebuilder:default=stable
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="channel is immutable"
	// +optional
	Channel Channel `json:"channel,omitempty"`

	// Versions are always kept, whatever their channel: v1, or v1-alpha.2. Unset means none.
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:MaxLength=100
	// +kubebuilder:validation:items:XValidation:rule="self.matches('^v[0-9]{1,9}(-[a-z0-9]+[.][a-z0-9]+)?$')",message="a version is written like v1 or v1-alpha.2, in lower case"
	// +optional
	Versions []string `json:"versions,omitempty"`

	// AutoSubscribe keeps the source's newest release of the channel installed. Unset means true.
	// +kubebuilder:default=true
	// +optional
	AutoSubscribe *bool `json:"autoSubscribe,omitempty"`

	// NoProvider says that releases need no work from a provider. Unset means that they do.
	// +kubebuilder:default=false
	// +optional
	NoProvider bool `json:"noProvider,omitempty"`

	// ProviderRef names the template of the provider's object for each release.
	// It is read from the stack's namespace. It may be unset only with noProvider.
	// +kubebuilder:validation:XValidation:rule="has(self.apiVersion) && has(self.kind) && has(self.name)",message="providerRef needs apiVersion, kind and name"
	// +optional
	ProviderRef *corev1.ObjectReference `json:"providerRef,omitempty"`
}

// Subscribed reports whether autoSubscribe is on.
func (s *ClusterStackSpec) Subscribed() bool { return s.AutoSubscribe == nil || *s.AutoSubscribe }

// Channel is a class of versions.
//
// +kubebuilder:validation:Enum=stable;custom
// +kubebuilder:validation:MaxLength=6
type Channel string

// The channels.
const (
	// Stable holds the versions with no suffix.
	Stable Channel = "stable"
	// Custom holds all others.
	Custom Channel = "custom"
)

// ClusterStackStatus is worked out afresh from the stack's releases on every pass.
type ClusterStackStatus struct {
	// LatestRelease is the class of the newest ready release, " | ", and its Kubernetes version. Unset means none is ready.
	// +optional
	LatestRelease string `json:"latestRelease,omitempty"`
	// UsableVersions lists the ready releases, oldest first: "v1, v2". Unset means none is ready.
	// +optional
	UsableVersions string `json:"usableVersions,omitempty"`
	// Summary has an entry for each release, oldest first. Unset means there are none.
	// +optional
	Summary []ReleaseSummary `json:"summary,omitempty"`
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// ReleaseSummary says how far one release has come.
type ReleaseSummary struct {
	// Name is the version as the release's name has it: v1, or v1-alpha-2.
	Name  string `json:"name"`
	Ready bool   `json:"ready"`
	// Phase is empty until work on the release has begun.
	Phase string `json:"phase"`
	// Message is the reason why the release is not ready. Unset means it is, or has not said.
	// +optional
	Message string `json:"message,omitempty"`
}

// ClusterStackList is a list of ClusterStacks.
//
// +kubebuilder:object:root=true
type ClusterStackList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ClusterStack `json:"items"`
}
