package corecluster

import (
	"context"
	"fmt"

	configv1 "github.com/openshift/api/config/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

// report puts the outcome of a pass on the ClusterOperator, and writes nothing if it is there already.
func (r *reconciler) report(ctx context.Context, outcome phase.Outcome) error {
	stored, err := owner.Find[configv1.ClusterOperator](ctx, r.live, "", clusterOperatorName)
	if err != nil {
		return err
	}
	if stored == nil {
		stored = &configv1.ClusterOperator{}
		stored.Name = clusterOperatorName
		if err := r.client.Create(ctx, stored); err != nil {
			return fmt.Errorf("creating the ClusterOperator: %w", err)
		}
	}
	next := stored.DeepCopy()
	conditions{&next.Status, r.now()}.report(outcome, r.ReleaseVersion)
	next.Status.RelatedObjects = relatedObjects(r.Namespace)
	if outcome.OK() {
		// OpenShift takes the version to mean that the operator has finished moving to it.
		next.Status.Versions = []configv1.OperandVersion{{Name: "operator", Version: r.ReleaseVersion}}
	}
	if equality.Semantic.DeepEqual(stored.Status, next.Status) {
		return nil
	}
	if err := r.client.Status().Patch(ctx, next, client.MergeFromWithOptions(stored, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("saving the status of the ClusterOperator: %w", err)
	}
	if outcome.Err() != nil && find(&stored.Status, ownDegraded).Message != outcome.Message() {
		r.events.Eventf(next, nil, corev1.EventTypeWarning, syncingFailed, "Reconcile", "%.900s", outcome.Message())
	}
	return nil
}

// relatedObjects are what OpenShift's diagnostics collect for the operator.
func relatedObjects(namespace string) []configv1.ObjectReference {
	const operatorName = "cluster-capi-operator"
	return []configv1.ObjectReference{
		{Resource: "namespaces", Name: DefaultNamespace},
		{Group: configv1.GroupName, Resource: "clusteroperators", Name: clusterOperatorName},
		{Resource: "namespaces", Name: namespace},
		{Resource: "serviceaccounts", Name: operatorName},
		{Resource: "configmaps", Name: operatorName + "-images"},
		{Group: "apps", Resource: "deployments", Name: operatorName},
	}
}
