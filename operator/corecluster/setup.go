package corecluster

import (
	"cmp"
	"context"
	"errors"

	configv1 "github.com/openshift/api/config/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/internal/watch"
)

// DefaultNamespace is where OpenShift keeps its Cluster API objects.
const DefaultNamespace = "openshift-cluster-api"

// Both OpenShift objects are singletons.
const (
	infrastructureName  = "cluster"
	clusterOperatorName = "cluster-api"
)

// Options configure the controller. The zero value works.
type Options struct {
	// Namespace holds the Cluster and its infrastructure cluster, and the manager's
	// cache must cover it. Unset means DefaultNamespace.
	Namespace string

	// ReleaseVersion is what the ClusterOperator reports. Unset means "unknown".
	ReleaseVersion string
}

// AddToScheme registers the OpenShift and Cluster API kinds that the controller uses.
func AddToScheme(scheme *runtime.Scheme) error {
	return errors.Join(configv1.Install(scheme), clusterv1.AddToScheme(scheme))
}

// Setup adds the controller to a manager whose scheme has been through AddToScheme.
// A watch filter applies to the Infrastructure object.
func Setup(_ context.Context, mgr ctrl.Manager, shared operator.Options, opts Options) error {
	opts.Namespace, opts.ReleaseVersion = cmp.Or(opts.Namespace, DefaultNamespace), cmp.Or(opts.ReleaseVersion, "unknown")
	r := &reconciler{
		Options: opts, shared: shared.WithDefaults(),
		client: mgr.GetClient(), live: mgr.GetAPIReader(), events: mgr.GetEventRecorder("corecluster-controller"),
	}
	// Every event leads to the same pass. The Infrastructure's initial list brings the first.
	wake := handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []ctrl.Request {
		return []ctrl.Request{{NamespacedName: client.ObjectKey{Name: clusterOperatorName}}}
	})
	managed := predicate.NewPredicateFuncs(func(o client.Object) bool { return o.GetNamespace() == opts.Namespace })
	return ctrl.NewControllerManagedBy(mgr).
		Named("corecluster").
		WithOptions(controller.Options{MaxConcurrentReconciles: 1, SkipNameValidation: new(true)}).
		For(&configv1.ClusterOperator{}, named(clusterOperatorName)).
		Watches(&configv1.Infrastructure{}, wake, named(infrastructureName)).
		Watches(&clusterv1.Cluster{}, wake, builder.WithPredicates(managed, watch.Changed(viewOf))).
		Complete(phase.NewLoop("ClusterOperator", shared, r.reconcile))
}

func named(name string) builder.Predicates {
	return builder.WithPredicates(predicate.NewPredicateFuncs(func(o client.Object) bool { return o.GetName() == name }))
}

// clusterView is what matters of a Cluster, whose status changes with each of its Machines.
type clusterView struct {
	generation            int64
	deleting, initialized bool
	pauseCause            string
	// infrastructure changes when Cluster API sees the infrastructure cluster come or go.
	infrastructure string
}

func viewOf(cluster *clusterv1.Cluster) clusterView {
	view := clusterView{
		generation: cluster.Generation, deleting: !cluster.DeletionTimestamp.IsZero(),
		initialized: initialized(cluster) && initializedInV1Beta1(cluster), pauseCause: owner.PauseCause(cluster, cluster),
	}
	if ready := meta.FindStatusCondition(cluster.Status.Conditions, clusterv1.ClusterInfrastructureReadyCondition); ready != nil {
		view.infrastructure = ready.Reason
	}
	return view
}
