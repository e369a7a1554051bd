package controller

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

// summarize derives the status from the releases that are left.
func (s *stackPass) summarize(context.Context) phase.Outcome {
	status := &s.Object.Status
	*status = v1alpha1.ClusterStackStatus{Conditions: status.Conditions}
	for _, v := range s.versions() {
		entry := summaryOf(s.own[v])
		entry.Name = v.Dashed()
		status.Summary = append(status.Summary, entry)
	}
	var usable []string
	for _, v := range s.usable() {
		usable = append(usable, v.String())
		status.LatestRelease = s.series.Class(v) + " | " + s.own[v].Status.KubernetesVersion
	}
	status.UsableVersions = strings.Join(usable, ", ")
	if len(usable) > 0 {
		s.Report(v1alpha1.ClusterStackReleaseAvailable, phase.Done(phase.Available))
		return phase.Next()
	}
	s.drop(v1alpha1.ClusterStackReleaseAvailable)
	switch {
	case len(s.own) > 0:
		return phase.Wait(0, noUsableRelease, "no release is ready yet: see status.summary")
	case s.Object.Spec.Subscribed():
		return phase.Wait(0, noUsableRelease, "the source has no release of %s in the %s channel", s.series, s.Object.Spec.Channel)
	}
	return phase.Wait(0, noUsableRelease, "no release is wanted: set spec.versions or spec.autoSubscribe")
}

// usable returns the versions that are ready, oldest first.
func (s *stackPass) usable() []version.Version {
	return slices.DeleteFunc(s.versions(), func(v version.Version) bool { return !s.own[v].Status.Ready })
}

// summaryOf leaves the name empty.
func summaryOf(release *v1alpha1.ClusterStackRelease) (entry v1alpha1.ReleaseSummary) {
	conditions := release.Status.Conditions
	if ready := meta.FindStatusCondition(conditions, phase.Ready); ready != nil {
		if ready.Status == metav1.ConditionTrue {
			return v1alpha1.ReleaseSummary{Ready: true, Phase: "done"}
		}
		entry.Message = ready.Reason
	}
	// In the order of the work, since a later condition can be left over from an earlier pass.
	switch {
	case meta.IsStatusConditionFalse(conditions, v1alpha1.ClusterStackReleaseDownloaded):
		entry.Phase = "downloading release assets"
	case meta.IsStatusConditionTrue(conditions, v1alpha1.ProviderClusterStackReleaseReady):
		entry.Phase = "applying objects"
	case meta.IsStatusConditionTrue(conditions, v1alpha1.ClusterStackReleaseDownloaded):
		entry.Phase = "provider-specific work"
	}
	return entry
}
