// Package shoot decides what a Shoot should say: which pools are still pending, and which
// operation it needs. It reads and edits the object, and leaves saving it to the caller.
package shoot

// The role in the garden cluster. It is declared here because a package yields one role.
// +kubebuilder:rbac:groups=core.gardener.cloud,resources=shoots,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=core.gardener.cloud,resources=shoots/status,verbs=patch
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch
