// Package v1alpha2 holds the Linode kinds of infrastructure.cluster.x-k8s.io.
//
// Kinds, field names, condition types and reasons are those of the public Linode provider, so that its manifests apply.
// Rules about change sit on each kind's Spec field and not on the spec type, which leaves the templates free for the
// topology controller's dry runs.
//
// +kubebuilder:object:generate=true
// +groupName=infrastructure.cluster.x-k8s.io
package v1alpha2
