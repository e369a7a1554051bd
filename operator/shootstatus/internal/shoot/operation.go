package shoot

import (
	"maps"
	"slices"
	"strings"

	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	"github.com/gardener/gardener/pkg/apis/core/v1beta1/constants"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// triggerRecord is the annotation that lists the waiting rotations that have had their run. Gardener
	// removes "reconcile" as it takes it, so nothing else would tell a restarted controller.
	triggerRecord = "shootstatus.seatrial.dev/rotation-trigger"
	// due in place of that list says that a run is owed in any case.
	due = "due"

	separator = constants.GardenerOperationsSeparator
	force     = constants.ShootOperationForceInPlaceUpdate
)

// OweTrigger prepares for emptying the manual list, which always earns a waiting rotation a run. If that
// could not be told from the Shoot afterwards it is noted now, since the pass may end between its writes.
func OweTrigger(s *gardenv1.Shoot, reached map[string]string) (changed bool) {
	if len(waitingRotations(s)) == 0 || triggerOwed(s, reached) {
		return false
	}
	metav1.SetMetaDataAnnotation(&s.ObjectMeta, triggerRecord, due)
	return true
}

// triggerOwed is false for a Shoot with no in-place pools, whose rotations never wait for this controller.
func triggerOwed(s *gardenv1.Shoot, reached map[string]string) bool {
	record := split(s.Annotations[triggerRecord])
	return slices.ContainsFunc(waitingRotations(s), func(rotation string) bool {
		return slices.Contains(record, due) || len(reached) > 0 && !slices.Contains(record, rotation)
	})
}

// SettleOperation brings the operation annotation in line with the Shoot's status.
func SettleOperation(s *gardenv1.Shoot, reached map[string]string) (changed bool) {
	pending := Pending(s)
	if len(pending.ManualInPlaceUpdate) > 0 {
		return false
	}
	before := maps.Clone(s.Annotations)
	if len(pending.AutoInPlaceUpdate) == 0 && s.Annotations[constants.GardenerOperation] == force {
		delete(s.Annotations, constants.GardenerOperation)
	}
	operations, waiting := split(s.Annotations[constants.GardenerOperation]), waitingRotations(s)
	switch {
	case len(waiting) == 0:
		delete(s.Annotations, triggerRecord)
	case triggerOwed(s, reached) && !slices.ContainsFunc(operations, holdsBackReconcile):
		operations = append(operations, constants.GardenerOperationReconcile)
		metav1.SetMetaDataAnnotation(&s.ObjectMeta, constants.GardenerOperation, strings.Join(operations, separator))
		s.Annotations[triggerRecord] = strings.Join(waiting, separator)
	}
	return !maps.Equal(before, s.Annotations)
}

// holdsBackReconcile is true for reconcile itself, and for the operations that Gardener
// accepts only alone. Their removal wakes the controller, which then tries again.
func holdsBackReconcile(operation string) bool {
	return slices.Contains([]string{constants.GardenerOperationReconcile, force, constants.ShootOperationRetry, constants.ShootOperationMaintain}, operation)
}

func split(list string) (items []string) {
	for item := range strings.SplitSeq(list, separator) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
