package controller

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/source"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/usage"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/internal/watch"
)

const (
	stackKind   = "ClusterStack"
	releaseKind = "ClusterStackRelease"

	stackController = "clusterstack-controller"
	listInterval    = 5 * time.Minute
)

// SetupStack adds the ClusterStack controller.
func SetupStack(mgr ctrl.Manager, shared operator.Options, from source.Source) error {
	events := mgr.GetEventRecorder(stackController)
	b, r := phase.NewController(mgr, shared, phase.Kind[*v1alpha1.ClusterStack]{
		Name:       stackKind,
		New:        func() *v1alpha1.ClusterStack { return &v1alpha1.ClusterStack{} },
		CheckEvery: listInterval,
		Plan: func(p *phase.Pass[*v1alpha1.ClusterStack]) phase.Plan {
			return (&stackPass{Pass: p, source: from, events: events}).plan()
		},
	})
	stacks := watch.Targets[*v1alpha1.ClusterStack]{
		Reader: mgr.GetClient(), NewList: func() client.ObjectList { return &v1alpha1.ClusterStackList{} },
	}
	// By series and not by owner: a stack may be waiting for a release that is not its own to go.
	ofSeries := func(ctx context.Context, namespace string, release version.Release) []ctrl.Request {
		return stacks.Requests(ctx, func(stack *v1alpha1.ClusterStack) bool {
			series, err := seriesOf(stack)
			return err == nil && series == release.Series
		}, client.InNamespace(namespace))
	}
	b.Watches(&v1alpha1.ClusterStackRelease{}, byName(version.ParseName, ofSeries), builder.WithPredicates(watch.Changed(progressOf)))
	watchUse(b, ofSeries)
	return b.Complete(r)
}

func seriesOf(stack *v1alpha1.ClusterStack) (version.Series, error) {
	return version.NewSeries(stack.Spec.Provider, stack.Spec.Name, stack.Spec.KubernetesVersion)
}

// progress is what a stack cares about in a release. Waking it costs a call to the source.
type progress struct {
	summary             v1alpha1.ReleaseSummary
	usable, deleting    bool
	kubernetes, message string
	owners              []metav1.OwnerReference
}

func progressOf(release *v1alpha1.ClusterStackRelease) progress {
	p := progress{
		summary: summaryOf(release), usable: release.Status.Ready, deleting: deleting(release),
		kubernetes: release.Status.KubernetesVersion, owners: release.OwnerReferences,
	}
	if ready := meta.FindStatusCondition(release.Status.Conditions, phase.Ready); ready != nil {
		p.message = ready.Message
	}
	return p
}

func deleting(object client.Object) bool { return !object.GetDeletionTimestamp().IsZero() }

// concerned returns the objects to wake for news of a release.
type concerned func(ctx context.Context, namespace string, release version.Release) []ctrl.Request

// byName handles objects that are named after a release.
func byName(parse func(string) (version.Release, error), wake concerned) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, object client.Object) []ctrl.Request {
		release, err := parse(object.GetName())
		if err != nil {
			return nil
		}
		return wake(ctx, object.GetNamespace(), release)
	})
}

// watchUse reports each release that a Cluster starts or stops using.
func watchUse(b *builder.Builder, wake concerned) {
	b.Watches(&clusterv1.Cluster{}, handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, object client.Object) []ctrl.Request {
		if cluster, ok := object.(*clusterv1.Cluster); ok {
			if use, ok := usage.Of(cluster); ok {
				return wake(ctx, use.Namespace, use.Release)
			}
		}
		return nil
	}), builder.WithPredicates(watch.Changed((*clusterv1.Cluster).GetClassKey)))
}
