package corecluster

import (
	"context"

	configv1 "github.com/openshift/api/config/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
)

// The reasons of the ClusterOperator's conditions.
const (
	asExpected    = "AsExpected"
	syncingFailed = "SyncingFailed"

	waitingForInfrastructureCluster = "WaitingForInfrastructureCluster"
	clusterDeleting                 = "ClusterDeleting"
	clusterPaused                   = "ClusterPaused"

	invalidInfrastructure = "InvalidInfrastructure"
	clusterMismatch       = "ClusterMismatch"
)

type reconciler struct {
	Options
	shared operator.Options
	client client.Client
	live   client.Reader
	events events.EventRecorder
}

func (r *reconciler) reconcile(ctx context.Context, _ client.ObjectKey) (phase.Outcome, error) {
	infrastructure, err := owner.Find[configv1.Infrastructure](ctx, r.client, "", infrastructureName)
	if infrastructure == nil || owner.FilteredOut(infrastructure, r.shared.WatchFilter) {
		return phase.Next(), err
	}
	outcome := (&pass{reconciler: r, infrastructure: infrastructure.Status}).run(ctx)
	if apierrors.IsConflict(outcome.Err()) {
		// Cluster API writes the same status. Losing a race to it is not worth a report.
		return phase.Next(), outcome.Err()
	}
	return outcome, r.report(ctx, outcome)
}

func (r *reconciler) now() metav1.Time { return metav1.NewTime(r.shared.Clock.Now()) }
