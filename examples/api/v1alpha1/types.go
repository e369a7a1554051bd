// Package v1alpha1 holds the API of the Puddle provider.
//
// +kubebuilder:object:generate=true
// +groupName=infrastructure.cluster.x-k8s.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// AddToScheme adds the kinds of this package.
func AddToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "infrastructure.cluster.x-k8s.io", Version: "v1alpha1"}
	scheme.AddKnownTypes(version, &PuddleCluster{}, &PuddleClusterList{}, &PuddleMachine{}, &PuddleMachineList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}

// PuddleCluster is a load balancer for a control plane.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1alpha1"
type PuddleCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   PuddleClusterSpec `json:"spec,omitempty"`
	Status Status            `json:"status,omitempty,omitzero"`
}

// PuddleClusterSpec is filled in by the controller.
type PuddleClusterSpec struct {
	ControlPlaneEndpoint clusterv1.APIEndpoint `json:"controlPlaneEndpoint,omitempty,omitzero"`
}

// PuddleClusterList is a list of PuddleClusters.
//
// +kubebuilder:object:root=true
type PuddleClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []PuddleCluster `json:"items"`
}

// PuddleMachine is a server.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:metadata:labels="cluster.x-k8s.io/v1beta2=v1alpha1"
type PuddleMachine struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   PuddleMachineSpec `json:"spec,omitempty"`
	Status Status            `json:"status,omitempty,omitzero"`
}

// PuddleMachineSpec is filled in by the controller.
type PuddleMachineSpec struct {
	ProviderID string `json:"providerID,omitempty"`
}

// PuddleMachineList is a list of PuddleMachines.
//
// +kubebuilder:object:root=true
type PuddleMachineList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []PuddleMachine `json:"items"`
}

// Status is that of both kinds.
type Status struct {
	Initialization Initialization     `json:"initialization,omitempty,omitzero"`
	Conditions     []metav1.Condition `json:"conditions,omitempty"`
}

// Initialization is what Cluster API waits for.
type Initialization struct {
	Provisioned bool `json:"provisioned,omitempty"`
}
