package usage

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
)

// InChannel reports whether a version belongs to the stack's channel.
func InChannel(stack *v1alpha1.ClusterStack, v version.Version) bool {
	return v.IsStable() == (stack.Spec.Channel != v1alpha1.Custom)
}

// IsOwner goes by UID, so a stack inherits nothing from an earlier one of its name.
func IsOwner(stack *v1alpha1.ClusterStack, release *v1alpha1.ClusterStackRelease) bool {
	return slices.ContainsFunc(release.OwnerReferences, func(ref metav1.OwnerReference) bool { return ref.UID == stack.UID })
}
