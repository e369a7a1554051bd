// Package v1alpha1 holds ClusterStack and ClusterStackRelease.
//
// +kubebuilder:object:generate=true
// +groupName=clusterstack.x-k8s.io
package v1alpha1
