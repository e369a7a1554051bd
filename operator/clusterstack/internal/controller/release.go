package controller

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/assets"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/usage"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

const inUseInterval = time.Minute

// releasePass is one reconcile of a ClusterStackRelease.
type releasePass struct {
	*phase.Pass[*v1alpha1.ClusterStackRelease]
	*releaseController

	release version.Release
	// One of download and fetchErr is set once fetch has run.
	download *download
	fetchErr error
}

func (r *releasePass) plan() phase.Plan {
	return phase.Plan{
		Reconcile: []phase.Phase{
			{Run: r.AddFinalizer},
			{Condition: v1alpha1.ClusterStackReleaseDownloaded, Run: r.readName},
			{Condition: v1alpha1.AssetsClientAPIAvailable, Run: r.fetch},
			{Condition: v1alpha1.ClusterStackReleaseDownloaded, Run: r.reportDownload},
			{Condition: v1alpha1.ProviderClusterStackReleaseReady, Run: r.awaitProvider},
			{Condition: v1alpha1.HelmChartApplied, Run: r.applyChart},
		},
		// Neither needs the assets.
		Delete: []phase.Phase{{Run: r.awaitDisuse}, {Run: r.removeObjects}},
	}
}

func (r *releasePass) readName(context.Context) phase.Outcome {
	var err error
	if r.release, err = version.ParseName(r.Object.Name); err != nil {
		return phase.Stuck(issueWithAssets, "%w", err)
	}
	return phase.Next()
}

// fetch shelves a download only when it is whole and valid, so anything less is fetched again.
func (r *releasePass) fetch(ctx context.Context) phase.Outcome {
	r.download = r.shelf.get(r.Object.UID)
	if r.download == nil {
		r.download, r.fetchErr = r.fromSource(ctx)
		r.shelf.put(r.Object.UID, r.download)
	}
	return access(ctx, r.Pass, r.fetchErr)
}

func (r *releasePass) fromSource(ctx context.Context) (*download, error) {
	files, err := r.source.Assets(ctx, r.Object.Name)
	if err != nil {
		return nil, err
	}
	bundle, err := assets.Fetch(ctx, files, r.release)
	if err != nil {
		return nil, err
	}
	objects, renderErr := bundle.Render(ctx, r.Object.Namespace)
	return &download{bundle.KubernetesVersion, objects, renderErr}, nil
}

func (r *releasePass) reportDownload(ctx context.Context) phase.Outcome {
	if defect, ok := errors.AsType[*assets.Defect](r.fetchErr); ok {
		if defect.InChart() {
			r.Event(corev1.EventTypeWarning, validateChartFailed, "%v", defect)
		}
		return phase.Stuck(issueWithAssets, "%w", defect)
	}
	if r.fetchErr != nil {
		return sourceSetback(ctx, notDownloadedYet, r.fetchErr)
	}
	r.Object.Status.KubernetesVersion = r.download.kubernetesVersion
	return phase.Done(downloaded)
}

func (r *releasePass) awaitProvider(ctx context.Context) phase.Outcome {
	ref := r.Object.Spec.ProviderRef
	if ref == nil {
		return phase.Done(noProvider)
	}
	provider, err := read(ctx, r.Live, ref.GroupVersionKind(), r.Object.Namespace, ref.Name)
	if meta.IsNoMatchError(err) {
		return phase.Stuck(processOngoing, "the kind %s of %s is not installed", ref.Kind, ref.APIVersion)
	}
	if client.IgnoreNotFound(err) != nil {
		return phase.Fail(processOngoing, fmt.Errorf("reading %s %s: %w", ref.Kind, ref.Name, err))
	}
	if err := r.watchProvider(ctx, provider); err != nil {
		return phase.Fail(processOngoing, err)
	}
	if err != nil {
		return phase.Wait(0, processOngoing, "%s %s does not exist", ref.Kind, ref.Name)
	}
	if err := r.control(ctx, provider); err != nil {
		return phase.Fail(processOngoing, fmt.Errorf("taking control of %s %s: %w", ref.Kind, ref.Name, err))
	}
	if !providerIsReady(provider) {
		return phase.Wait(0, processOngoing, "%s %s is not ready", ref.Kind, ref.Name)
	}
	return phase.Done(phase.Available)
}

// control is for a provider's object that was made by hand. A stack's clone has its owner already.
func (r *releasePass) control(ctx context.Context, provider *unstructured.Unstructured) error {
	if metav1.IsControlledBy(provider, r.Object) || deleting(provider) {
		return nil
	}
	before := provider.DeepCopy()
	if err := controllerutil.SetControllerReference(r.Object, provider, r.Client.Scheme()); err != nil {
		return err
	}
	return r.Client.Patch(ctx, provider, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

func providerIsReady(provider *unstructured.Unstructured) bool {
	ready, _, _ := unstructured.NestedBool(provider.Object, "status", "ready") // Anything but true means no.
	return ready && !deleting(provider)
}

func (r *releasePass) awaitDisuse(ctx context.Context) phase.Outcome {
	uses, err := usage.OfRelease(ctx, r.Live, r.Object)
	if len(uses) > 0 {
		return phase.Wait(inUseInterval, phase.Deleting, "it is in use by %s", uses)
	}
	return phase.Check(phase.Deleting, err)
}
