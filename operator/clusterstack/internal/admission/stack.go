package admission

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/source"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/usage"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
)

type stackChecks struct {
	live  client.Reader
	local bool
}

// write lets a stack that is being deleted through, so that it can lose its finalizers.
func (c stackChecks) write(_ context.Context, _, stack *v1alpha1.ClusterStack) (admission.Warnings, error) {
	if c.local && stack.Spec.Subscribed() && stack.DeletionTimestamp.IsZero() {
		return nil, source.ErrNoListing
	}
	return nil, nil
}

// remove protects the stack's channel, and any release of another that would be collected with the stack.
func (c stackChecks) remove(ctx context.Context, stack *v1alpha1.ClusterStack) (admission.Warnings, error) {
	series, err := version.NewSeries(stack.Spec.Provider, stack.Spec.Name, stack.Spec.KubernetesVersion)
	if err != nil {
		return unlessUsed(nil, err)
	}
	var releases v1alpha1.ClusterStackReleaseList
	if err := c.live.List(ctx, &releases, client.InNamespace(stack.Namespace)); err != nil {
		return unlessUsed(nil, err)
	}
	owns := func(v version.Version) bool {
		return slices.ContainsFunc(releases.Items, func(release v1alpha1.ClusterStackRelease) bool {
			return release.Name == series.Name(v) && usage.IsOwner(stack, &release)
		})
	}
	return unlessUsed(usage.Find(ctx, c.live, stack.Namespace, func(used version.Release) bool {
		return used.Series == series && (usage.InChannel(stack, used.Version) || owns(used.Version))
	}))
}

func (c stackChecks) removeRelease(ctx context.Context, release *v1alpha1.ClusterStackRelease) (admission.Warnings, error) {
	return unlessUsed(usage.OfRelease(ctx, c.live, release))
}

// unlessUsed lets a deletion through if the check fails, since the release's finalizer checks again.
func unlessUsed(uses usage.Uses, err error) (admission.Warnings, error) {
	if err != nil {
		return warn("cannot tell whether a Cluster uses it: %v", err)
	}
	if len(uses) > 0 {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("it is in use by %s", uses))
	}
	return nil, nil
}
