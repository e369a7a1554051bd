package corecluster

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/phase"
)

// initialize makes ControlPlaneInitialized True in both lists of conditions. Cluster API's own
// controller writes False to each until it finds True there, and from then on leaves it alone.
func (p *pass) initialize(ctx context.Context) phase.Outcome {
	if initialized(p.cluster) && initializedInV1Beta1(p.cluster) {
		return phase.Done(asExpected)
	}
	// The patch replaces whole lists, so it must fail if they have changed since they were read.
	patch := client.MergeFromWithOptions(p.cluster.DeepCopy(), client.MergeFromWithOptimisticLock{})
	meta.SetStatusCondition(&p.cluster.Status.Conditions, metav1.Condition{
		Type: clusterv1.ClusterControlPlaneInitializedCondition, Status: metav1.ConditionTrue, Reason: clusterv1.ClusterControlPlaneInitializedReason,
		ObservedGeneration: p.cluster.Generation, LastTransitionTime: p.now(),
	})
	if !initializedInV1Beta1(p.cluster) {
		p.cluster.SetV1Beta1Conditions(append(slices.DeleteFunc(p.cluster.GetV1Beta1Conditions(), isV1Beta1Condition), clusterv1.Condition{
			Type: clusterv1.ControlPlaneInitializedV1Beta1Condition, Status: corev1.ConditionTrue, LastTransitionTime: p.now(),
		}))
	}
	if err := p.client.Status().Patch(ctx, p.cluster, patch); err != nil {
		return phase.Fail(phase.APIServerError, fmt.Errorf("marking the control plane initialized: %w", err))
	}
	return phase.Done(asExpected)
}

func initialized(cluster *clusterv1.Cluster) bool {
	return meta.IsStatusConditionTrue(cluster.Status.Conditions, clusterv1.ClusterControlPlaneInitializedCondition)
}

func initializedInV1Beta1(cluster *clusterv1.Cluster) bool {
	return slices.ContainsFunc(cluster.GetV1Beta1Conditions(), func(c clusterv1.Condition) bool {
		return isV1Beta1Condition(c) && c.Status == corev1.ConditionTrue
	})
}

func isV1Beta1Condition(c clusterv1.Condition) bool {
	return c.Type == clusterv1.ControlPlaneInitializedV1Beta1Condition
}
