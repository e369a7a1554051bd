// Package v1alpha1 holds the STACKIT kinds. All validation and defaults are in
// the CRDs that are generated from it, so the operator needs no webhook.
//
// +kubebuilder:object:generate=true
// +groupName=infrastructure.cluster.x-k8s.io
package v1alpha1
