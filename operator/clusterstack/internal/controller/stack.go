package controller

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/keep"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/source"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/usage"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

// stackPass is one reconcile of a ClusterStack.
type stackPass struct {
	*phase.Pass[*v1alpha1.ClusterStack]
	source source.Source
	// events is for Events on releases.
	events events.EventRecorder

	series version.Series
	facts  keep.Facts
	// own holds the stack's releases that are not being deleted, and others the rest of the series.
	own, others map[version.Version]*v1alpha1.ClusterStackRelease
	listErr     error
	// unparsed holds the source's tags that name no release.
	unparsed []string
	// blank is a provider's object with no name yet. It is nil if there is no provider or no usable template.
	blank *unstructured.Unstructured
}

// plan goes on after any setback but the survey's, so that the status is always current.
// The first setback gives Ready its reason, so the graver ones come first.
func (s *stackPass) plan() phase.Plan {
	return phase.Plan{Reconcile: []phase.Phase{
		{Condition: v1alpha1.ClusterStackReleasesSynced, Run: s.survey},
		{Condition: v1alpha1.AssetsClientAPIAvailable, Run: s.listSource},
		{Condition: v1alpha1.ProviderClusterStackReleasesSynced, Run: s.readTemplate},
		{Condition: v1alpha1.ClusterStackReleasesSynced, Run: s.syncReleases},
		{Condition: v1alpha1.ProviderClusterStackReleasesSynced, Run: s.syncClones},
		{Condition: v1alpha1.ReleasesSynced, Run: s.reportListing},
		{Run: s.summarize},
	}}
}

// survey reads the spec, which may predate its validation, and the series' releases.
func (s *stackPass) survey(ctx context.Context) phase.Outcome {
	if err := s.readSpec(); err != nil {
		return phase.Stuck(failedToParse, "%w", err)
	}
	// A stale list could show a release as ready whose predecessor is still needed.
	var releases v1alpha1.ClusterStackReleaseList
	if err := s.Live.List(ctx, &releases, client.InNamespace(s.Object.Namespace)); err != nil {
		return phase.Fail(phase.APIServerError, fmt.Errorf("listing ClusterStackReleases: %w", err))
	}
	s.own, s.others = map[version.Version]*v1alpha1.ClusterStackRelease{}, map[version.Version]*v1alpha1.ClusterStackRelease{}
	for i := range releases.Items {
		release := &releases.Items[i]
		switch v, ok := s.series.VersionOf(release.Name); {
		case !ok:
		case usage.IsOwner(s.Object, release) && !deleting(release):
			s.own[v] = release
		default:
			s.others[v] = release
		}
	}
	return phase.Next()
}

func (s *stackPass) readSpec() (err error) {
	if s.series, err = seriesOf(s.Object); err != nil {
		return err
	}
	for _, text := range s.Object.Spec.Versions {
		pinned, err := version.Parse(text)
		if err != nil {
			return fmt.Errorf("spec.versions: %w", err)
		}
		s.facts.Pinned = append(s.facts.Pinned, pinned)
	}
	return nil
}

// drop removes a condition that no longer applies.
func (s *stackPass) drop(condition string) phase.Outcome {
	meta.RemoveStatusCondition(&s.Object.Status.Conditions, condition)
	return phase.Next()
}

// versions returns those of the stack's own releases, oldest first.
func (s *stackPass) versions() []version.Version {
	return slices.SortedFunc(maps.Keys(s.own), version.Compare)
}

// settled is the outcome of a phase that tried all of its items.
func settled(err error) phase.Outcome {
	if err != nil {
		return phase.Fail(failedToCreateOrUpdate, err).AndContinue()
	}
	return phase.Done(synced)
}
