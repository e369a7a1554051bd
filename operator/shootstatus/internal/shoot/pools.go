package shoot

import (
	"errors"
	"fmt"
	"slices"

	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// WorkerNamespace is where the Shoot's Worker is in the seed cluster, or "" if that is not known yet.
func WorkerNamespace(s *gardenv1.Shoot) string {
	selfHosted := slices.ContainsFunc(s.Spec.Provider.Workers, func(pool gardenv1.Worker) bool { return pool.ControlPlane != nil })
	if selfHosted {
		return metav1.NamespaceSystem
	}
	return s.Status.TechnicalID
}

// Pending returns the lists of pools that wait for an in-place update.
func Pending(s *gardenv1.Shoot) gardenv1.PendingWorkerUpdates {
	return orZero(orZero(s.Status.InPlaceUpdates).PendingWorkerUpdates)
}

// StillPending returns the manual list without the pools that have reached their hash, left the spec
// or are no longer manual. A pool whose hash cannot be worked out stays, and is named in the error.
func StillPending(s *gardenv1.Shoot, reached map[string]string) (pending []string, failures error) {
	manual := map[string]gardenv1.Worker{}
	for _, pool := range s.Spec.Provider.Workers {
		if orZero(pool.UpdateStrategy) == gardenv1.ManualInPlaceUpdate {
			manual[pool.Name] = pool
		}
	}
	for _, name := range Pending(s).ManualInPlaceUpdate {
		pool, ok := manual[name]
		if !ok {
			continue
		}
		hash, err := poolHash(s, pool)
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("the pool %s stays pending: %w", name, err))
		}
		if err != nil || hash != reached[name] {
			pending = append(pending, name)
		}
	}
	return pending, failures
}

// SetManualPending replaces a manual list that is not empty, and drops whatever that leaves empty.
func SetManualPending(s *gardenv1.Shoot, pools []string) {
	updates := s.Status.InPlaceUpdates
	updates.PendingWorkerUpdates.ManualInPlaceUpdate = pools
	if len(pools) > 0 || len(updates.PendingWorkerUpdates.AutoInPlaceUpdate) > 0 {
		return
	}
	updates.PendingWorkerUpdates = nil
	if len(updates.WorkerPoolToHashMap) == 0 {
		s.Status.InPlaceUpdates = nil
	}
}

func orZero[T any](p *T) (zero T) { return ptr.Deref(p, zero) }
