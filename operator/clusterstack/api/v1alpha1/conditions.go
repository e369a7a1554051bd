package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Condition types, besides Ready and Paused.
const (
	// On both kinds.
	AssetsClientAPIAvailable = "AssetsClientAPIAvailable"

	// On a ClusterStack.
	ReleasesSynced                     = "ReleasesSynced"
	ProviderClusterStackReleasesSynced = "ProviderClusterStackReleasesSynced"
	ClusterStackReleasesSynced         = "ClusterStackReleasesSynced"
	ClusterStackReleaseAvailable       = "ClusterStackReleaseAvailable"

	// On a ClusterStackRelease.
	ClusterStackReleaseDownloaded    = "ClusterStackReleaseDownloaded"
	ProviderClusterStackReleaseReady = "ProviderClusterStackReleaseReady"
	HelmChartApplied                 = "HelmChartApplied"
)

// GetConditions returns the conditions.
func (s *ClusterStack) GetConditions() []metav1.Condition { return s.Status.Conditions }

// SetConditions replaces the conditions.
func (s *ClusterStack) SetConditions(conditions []metav1.Condition) { s.Status.Conditions = conditions }

// GetConditions returns the conditions.
func (r *ClusterStackRelease) GetConditions() []metav1.Condition { return r.Status.Conditions }

// SetConditions replaces the conditions.
func (r *ClusterStackRelease) SetConditions(conditions []metav1.Condition) {
	r.Status.Conditions = conditions
}
