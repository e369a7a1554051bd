package steps

import (
	"fmt"
	"slices"

	"github.com/seatrial/seatrial/harness/object"
)

func backupSteps() []step {
	return []step{{
		wording: `I restore cluster <name> from a backup`,
		help: "The Cluster and all it owns come back as a backup tool brings them to a new management cluster: with new UIDs, no status " +
			"and no owner references, and with no reconcile in between. Nothing is paused or unpaused, and a deletion that had begun " +
			"is forgotten. The operator restarts, as it would be another one.",
		example: `I restore cluster "demo" from a backup`,
		act: func(a *args) action {
			cluster := a.named("Cluster")
			return func(s *scene) error { return s.restoreFromBackup(cluster) }
		},
	}}
}

func (s *scene) restoreFromBackup(key object.Key) error {
	cluster, err := s.existing(key)
	if err != nil {
		return err
	}
	family := s.ownersFirst(cluster)
	for _, o := range slices.Backward(family) {
		if err := s.removeForMove(o); err != nil {
			return fmt.Errorf("removing %s: %w", object.KeyOf(o), err)
		}
	}
	for _, o := range family {
		restored := asMoved(o, nil)
		restored.SetOwnerReferences(nil)
		if err := s.Client().Create(s.ctx, restored); err != nil {
			return fmt.Errorf("restoring %s: %w", object.KeyOf(o), err)
		}
		if err := s.keepFieldManagers(o, restored); err != nil {
			return err
		}
	}
	if !s.OperatorStopped() {
		s.RestartOperator()
	}
	return nil
}
