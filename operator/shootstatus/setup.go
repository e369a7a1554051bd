package shootstatus

import (
	"cmp"
	"context"
	"errors"
	"time"

	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	extensionsv1 "github.com/gardener/gardener/pkg/apis/extensions/v1alpha1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/internal/watch"
)

// DefaultConcurrentSyncs is what Gardener's own charts configure.
const DefaultConcurrentSyncs = 5

const (
	controllerName   = "shoot-status"
	reconcileTimeout = 3 * time.Minute
)

// Options configure the controller.
type Options struct {
	// Garden is the cluster that holds the Shoots. The caller starts it. It is required.
	Garden cluster.Cluster

	// SeedName is the name of the manager's cluster in the Shoots' spec.seedName. It is required.
	SeedName string

	// ConcurrentSyncs is how many Shoots are reconciled at once. Unset means DefaultConcurrentSyncs.
	ConcurrentSyncs int
}

// AddToScheme registers the Gardener kinds of both clusters.
func AddToScheme(scheme *runtime.Scheme) error {
	return errors.Join(gardenv1.AddToScheme(scheme), extensionsv1.AddToScheme(scheme))
}

// Setup adds the controller to the manager of the seed cluster. The schemes of both clusters
// must have been through AddToScheme. A watch filter applies to the Shoots.
func Setup(_ context.Context, mgr ctrl.Manager, shared operator.Options, opts Options) error {
	if opts.Garden == nil || opts.SeedName == "" {
		return errors.New("the Shoot status controller needs a garden cluster and the name of its seed cluster")
	}
	r := &reconciler{
		seedName: opts.SeedName, watchFilter: shared.WatchFilter,
		seed: mgr.GetClient(), garden: opts.Garden.GetClient(), events: opts.Garden.GetEventRecorder(controllerName + "-controller"),
	}
	return ctrl.NewControllerManagedBy(mgr).
		Named(controllerName).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: cmp.Or(opts.ConcurrentSyncs, DefaultConcurrentSyncs),
			ReconciliationTimeout:   reconcileTimeout,
			SkipNameValidation:      new(true),
		}).
		Watches(&extensionsv1.Worker{}, handler.EnqueueRequestsFromMapFunc(r.shootOfWorker), builder.WithPredicates(hashesChanged())).
		Watches(&extensionsv1.Cluster{}, handler.EnqueueRequestsFromMapFunc(shootOfCluster), builder.WithPredicates(watch.Changed(embeddedShoot))).
		WatchesRawSource(source.Kind[client.Object](opts.Garden.GetCache(), &gardenv1.Shoot{}, &handler.EnqueueRequestForObject{}, watch.Changed(viewOf))).
		Complete(phase.NewLoop("Shoot", shared, r.reconcile))
}
