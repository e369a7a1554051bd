package controller

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/controllers/external"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/source"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/internal/watch"
)

// releaseController is what all passes over releases share.
type releaseController struct {
	source    source.Source
	releases  watch.Targets[*v1alpha1.ClusterStackRelease]
	providers external.ObjectTracker
	shelf     shelf
}

// SetupRelease adds the ClusterStackRelease controller.
func SetupRelease(mgr ctrl.Manager, shared operator.Options, from source.Source) (err error) {
	c := &releaseController{
		source: from,
		releases: watch.Targets[*v1alpha1.ClusterStackRelease]{
			Reader: mgr.GetClient(), NewList: func() client.ObjectList { return &v1alpha1.ClusterStackReleaseList{} },
		},
		providers: external.ObjectTracker{Cache: mgr.GetCache(), Scheme: mgr.GetScheme(), PredicateLogger: new(mgr.GetLogger())},
		shelf:     shelf{downloads: map[types.UID]*download{}},
	}
	b, r := phase.NewController(mgr, shared, phase.Kind[*v1alpha1.ClusterStackRelease]{
		Name:      releaseKind,
		New:       func() *v1alpha1.ClusterStackRelease { return &v1alpha1.ClusterStackRelease{} },
		Finalizer: v1alpha1.ReleaseFinalizer,
		Plan: func(p *phase.Pass[*v1alpha1.ClusterStackRelease]) phase.Plan {
			return (&releasePass{Pass: p, releaseController: c}).plan()
		},
	})
	b.Watches(&v1alpha1.ClusterStackRelease{}, handler.Funcs{
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, _ workqueue.TypedRateLimitingInterface[ctrl.Request]) {
			c.shelf.put(e.Object.GetUID(), nil)
		},
	})
	b.WatchesMetadata(&clusterv1.ClusterClass{}, byName(version.ParseClass, theRelease), builder.WithPredicates(
		predicate.Funcs{CreateFunc: func(event.CreateEvent) bool { return false }}, watch.IntentChanged()))
	watchUse(b, theRelease)
	c.providers.Controller, err = b.Build(r)
	return err
}

func theRelease(_ context.Context, namespace string, release version.Release) []ctrl.Request {
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: namespace, Name: release.Series.Name(release.Version)}}}
}

// watchProvider watches the kind of a provider's object, from its first use.
func (c *releaseController) watchProvider(ctx context.Context, example *unstructured.Unstructured) error {
	kind := example.GroupVersionKind()
	waiting := handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) []ctrl.Request {
		return c.releases.Requests(ctx, func(release *v1alpha1.ClusterStackRelease) bool {
			ref := release.Spec.ProviderRef
			return ref != nil && ref.Kind == kind.Kind && ref.Name == changed.GetName()
		}, client.InNamespace(changed.GetNamespace()))
	})
	watched := &unstructured.Unstructured{}
	watched.SetGroupVersionKind(kind)
	return c.providers.Watch(ctrl.LoggerFrom(ctx), watched, waiting, watch.Changed(providerIsReady))
}

// download is a release's assets, checked and rendered. It is never changed.
type download struct {
	kubernetesVersion string
	objects           []*unstructured.Unstructured
	renderErr         error
}

// shelf keeps each release's download, so that the periodic check needs no source.
type shelf struct {
	mu        sync.Mutex
	downloads map[types.UID]*download
}

func (s *shelf) get(release types.UID) *download {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.downloads[release]
}

// put with nil forgets the release.
func (s *shelf) put(release types.UID, d *download) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.downloads[release] = d
	if d == nil {
		delete(s.downloads, release)
	}
}
