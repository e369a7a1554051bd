package shootstatus

import (
	"context"
	"fmt"
	"slices"

	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	extensionsv1 "github.com/gardener/gardener/pkg/apis/extensions/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/shootstatus/internal/shoot"
)

const invalidWorkerPool = "InvalidWorkerPool"

type reconciler struct {
	seedName, watchFilter string
	seed                  client.Reader
	garden                client.Client
	events                events.EventRecorder
}

func (r *reconciler) reconcile(ctx context.Context, key client.ObjectKey) (phase.Outcome, error) {
	s, err := owner.Find[gardenv1.Shoot](ctx, r.garden, key.Namespace, key.Name)
	if s == nil || !r.serves(s) {
		return phase.Next(), err
	}
	worker, err := owner.Find[extensionsv1.Worker](ctx, r.seed, shoot.WorkerNamespace(s), s.Name)
	if worker == nil || worker.DeletionTimestamp != nil {
		return phase.Next(), err
	}
	hashes, reported := hashesOf(worker)
	if !reported {
		return phase.Next(), nil
	}

	outcome := phase.Next()
	pending, err := shoot.StillPending(s, hashes)
	if err != nil {
		r.events.Eventf(s, nil, corev1.EventTypeWarning, invalidWorkerPool, "Reconcile", "%.900s", err.Error())
		outcome = phase.Stuck(invalidWorkerPool, "%w", err)
	}
	if err := r.shortenList(ctx, s, pending, hashes); err != nil {
		return outcome, err
	}
	// This runs whether or not the list changed: an earlier pass may have got no further.
	return outcome, r.annotate(ctx, s, func() bool { return shoot.SettleOperation(s, hashes) })
}

func (r *reconciler) serves(s *gardenv1.Shoot) bool {
	return s.DeletionTimestamp == nil && ptr.Deref(s.Spec.SeedName, "") == r.seedName &&
		shoot.WorkerNamespace(s) != "" && !owner.FilteredOut(s, r.watchFilter)
}

func (r *reconciler) shortenList(ctx context.Context, s *gardenv1.Shoot, pending []string, hashes map[string]string) error {
	if slices.Equal(pending, shoot.Pending(s).ManualInPlaceUpdate) {
		return nil
	}
	if len(pending) == 0 {
		if err := r.annotate(ctx, s, func() bool { return shoot.OweTrigger(s, hashes) }); err != nil {
			return err
		}
	}
	patch := lockedPatch(s)
	shoot.SetManualPending(s, pending)
	if err := r.garden.Status().Patch(ctx, s, patch); err != nil {
		return fmt.Errorf("saving the pending pools: %w", err)
	}
	ctrl.LoggerFrom(ctx).Info("Shortened the list of pending worker pools", "pending", pending)
	return nil
}

// annotate saves the Shoot's annotations if edit says that it changed them.
func (r *reconciler) annotate(ctx context.Context, s *gardenv1.Shoot, edit func() bool) error {
	patch := lockedPatch(s)
	if !edit() {
		return nil
	}
	if err := r.garden.Patch(ctx, s, patch); err != nil {
		return fmt.Errorf("saving the annotations: %w", err)
	}
	return nil
}

// lockedPatch fails if the Shoot has changed since it was read: Gardener's main reconciler writes the same fields.
func lockedPatch(s *gardenv1.Shoot) client.Patch {
	return client.MergeFromWithOptions(s.DeepCopy(), client.MergeFromWithOptimisticLock{})
}
