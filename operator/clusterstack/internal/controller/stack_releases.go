package controller

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/usage"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

// syncReleases carries out the keep rule. One release's failure does not hold up the others.
func (s *stackPass) syncReleases(ctx context.Context) phase.Outcome {
	errs := []error{s.prune(ctx)}
	for _, v := range s.versions() {
		errs = append(errs, s.align(ctx, s.own[v]))
	}
	for _, v := range s.facts.Wanted() {
		switch {
		case s.own[v] != nil:
		case s.others[v] != nil:
			errs = append(errs, s.adopt(ctx, v))
		default:
			errs = append(errs, s.create(ctx, v))
		}
	}
	return settled(errors.Join(errs...))
}

func (s *stackPass) prune(ctx context.Context) error {
	s.facts.Existing, s.facts.Ready = s.versions(), s.usable()
	if len(s.facts.Unneeded()) == 0 {
		return nil
	}
	uses, err := usage.Find(ctx, s.Live, s.Object.Namespace, func(used version.Release) bool { return used.Series == s.series })
	if err != nil {
		return err
	}
	for _, use := range uses {
		s.facts.InUse = append(s.facts.InUse, use.Release.Version)
	}
	var errs []error
	for _, v := range s.facts.Unneeded() {
		release := s.own[v]
		if err := client.IgnoreNotFound(s.Client.Delete(ctx, release, client.Preconditions{UID: &release.UID})); err != nil {
			errs = append(errs, s.warn(releaseNotDeleted, fmt.Errorf("deleting %s: %w", release.Name, err)))
			continue
		}
		delete(s.own, v)
	}
	return errors.Join(errs...)
}

func (s *stackPass) create(ctx context.Context, v version.Version) error {
	release := &v1alpha1.ClusterStackRelease{ObjectMeta: metav1.ObjectMeta{Namespace: s.Object.Namespace, Name: s.series.Name(v)}}
	if s.blank == nil && !s.Object.Spec.NoProvider {
		return fmt.Errorf("%s waits for the provider's template", release.Name)
	}
	s.shape(release)
	switch err := s.Client.Create(ctx, release); {
	case apierrors.IsAlreadyExists(err):
		// Someone made it since the survey, and that wakes the stack again.
		return nil
	case err != nil:
		return s.warn(releaseNotCreated, fmt.Errorf("creating %s: %w", release.Name, err))
	}
	s.own[v] = release
	s.events.Eventf(release, nil, corev1.EventTypeNormal, releaseCreated, "Create", "Created for ClusterStack %s", s.Object.Name)
	return nil
}

// adopt takes over a wanted release, unless it belongs to another stack that still exists.
func (s *stackPass) adopt(ctx context.Context, v version.Version) error {
	release := s.others[v]
	if deleting(release) {
		return fmt.Errorf("%s is being deleted, and will be made anew once it is gone", release.Name)
	}
	for _, ref := range release.OwnerReferences {
		if !isStack(ref) {
			continue
		}
		rival, err := owner.Find[v1alpha1.ClusterStack](ctx, s.Live, release.Namespace, ref.Name)
		if err != nil {
			return err
		}
		if rival != nil && rival.UID == ref.UID {
			return fmt.Errorf("%s belongs to ClusterStack %s: use one stack for each release", release.Name, rival.Name)
		}
	}
	if err := s.align(ctx, release); err != nil {
		return err
	}
	s.own[v] = release
	s.events.Eventf(release, nil, corev1.EventTypeNormal, releaseAdopted, "Adopt", "Adopted by ClusterStack %s", s.Object.Name)
	return nil
}

// align stores what shape changes, if anything.
func (s *stackPass) align(ctx context.Context, release *v1alpha1.ClusterStackRelease) error {
	before := release.DeepCopy()
	s.shape(release)
	if equality.Semantic.DeepEqual(before, release) {
		return nil
	}
	if err := s.Client.Patch(ctx, release, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("updating %s: %w", release.Name, err)
	}
	return nil
}

// shape gives a release what it takes from its stack: the owner, the watch filter and the provider.
func (s *stackPass) shape(release *v1alpha1.ClusterStackRelease) {
	stack := s.Object
	if !usage.IsOwner(stack, release) {
		release.OwnerReferences = append(slices.DeleteFunc(release.OwnerReferences, isStack),
			metav1.OwnerReference{APIVersion: v1alpha1.GroupVersion.String(), Kind: stackKind, Name: stack.Name, UID: stack.UID})
	}
	if filter, ok := stack.Labels[clusterv1.WatchLabel]; ok {
		metav1.SetMetaDataLabel(&release.ObjectMeta, clusterv1.WatchLabel, filter)
	}
	if stack.Spec.NoProvider {
		release.Spec.ProviderRef = nil
	} else if s.blank != nil {
		release.Spec.ProviderRef = &corev1.ObjectReference{
			APIVersion: s.blank.GetAPIVersion(), Kind: s.blank.GetKind(), Namespace: release.Namespace, Name: release.Name,
		}
	}
}

func isStack(ref metav1.OwnerReference) bool {
	return ref.Kind == stackKind && schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).Group == v1alpha1.GroupVersion.Group
}

func (s *stackPass) warn(reason string, err error) error {
	s.Event(corev1.EventTypeWarning, reason, "%v", err)
	return err
}
