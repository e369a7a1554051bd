package clustersteps

import (
	"fmt"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/objectref"
)

// Backups returns the step that restores a cluster from a backup.
func Backups() []script.Definition {
	return []script.Definition{{
		Wording: `I restore cluster <name> from a backup`,
		Help: "The Cluster and all it owns come back as a backup tool brings them to a new management cluster: with new UIDs, no status " +
			"and no owner references, and with no reconcile in between. Nothing is paused or unpaused, and a deletion that had begun " +
			"is forgotten. The operator restarts, as it would be another one.",
		Example: `I restore cluster "demo" from a backup`,
		Act: func(a *script.Args) script.Action {
			cluster := objectref.Named(a, "Cluster")
			return func(s *script.Scene) error { return restoreFromBackup(s, cluster) }
		},
	}}
}

func restoreFromBackup(s *script.Scene, key object.Key) error {
	cluster, err := objectref.Existing(s, key)
	if err != nil {
		return err
	}
	tree, err := removeTree(s, cluster)
	if err != nil {
		return err
	}
	for _, o := range tree {
		restored := asMoved(o, nil)
		restored.SetOwnerReferences(nil)
		if err := s.API.Client.Create(s.Context, restored); err != nil {
			return fmt.Errorf("restoring %s: %w", object.KeyOf(o), err)
		}
		if err := keepFieldManagers(s, o, restored); err != nil {
			return err
		}
	}
	if s.World.Operator.Running() {
		s.World.Operator.Restart()
	}
	return nil
}
