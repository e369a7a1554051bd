package standin

import (
	"cmp"
	"context"
	"slices"

	"github.com/blang/semver/v4"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/util/collections"
	"sigs.k8s.io/cluster-api/util/version"

	"github.com/seatrial/seatrial/harness/object"
)

// controlPlaneStatus has the fields of both contracts, since a ClusterClass may name either version of a kind.
type controlPlaneStatus struct {
	Initialization struct {
		ControlPlaneInitialized bool `json:"controlPlaneInitialized"`
	} `json:"initialization"`
	ObservedGeneration int64              `json:"observedGeneration"`
	Selector           string             `json:"selector"`
	Replicas           int                `json:"replicas"`
	ReadyReplicas      int                `json:"readyReplicas"`
	AvailableReplicas  int                `json:"availableReplicas"`
	UpToDateReplicas   int                `json:"upToDateReplicas"`
	Version            string             `json:"version,omitempty"`
	Conditions         []metav1.Condition `json:"conditions"`

	Initialized         bool `json:"initialized"`
	Ready               bool `json:"ready"`
	UpdatedReplicas     int  `json:"updatedReplicas"`
	UnavailableReplicas int  `json:"unavailableReplicas"`
}

// report writes the status. Each condition that is not at rest says what the control plane waits for.
func (cp *controlPlane) report(ctx context.Context, waiting string) error {
	all := cp.members()
	joined, wanted := all.where(hasJoined), cp.replicas
	if deleting(cp.object) {
		wanted = 0
	}
	count := func(conditionType string) int {
		return len(all.where(func(m member) bool { return hasCondition(m.machine, conditionType, "True") }))
	}
	busy := func(name string, holds bool) condition {
		if holds {
			return condition{name, true, waiting}
		}
		return condition{name: name}
	}
	staying := joined.where(func(m member) bool { return !m.deleting })
	available := condition{name: clusterv1.AvailableCondition, holds: staying.hasQuorum() && !deleting(cp.object)}
	if !available.holds {
		available.message = cmp.Or(waiting, "Fewer than a majority of its Machines have a ready Node")
	}
	return updateStatus(ctx, cp.Client, cp.object, func(s *controlPlaneStatus) {
		s.Initialized = s.Initialization.ControlPlaneInitialized || len(joined) > 0
		s.Initialization.ControlPlaneInitialized, s.Ready = s.Initialized, available.holds
		s.ObservedGeneration, s.Selector = cp.object.GetGeneration(), collections.ControlPlaneSelectorForCluster(cp.clusterName).String()
		s.Replicas, s.UpToDateReplicas = len(all), len(all.where(isCurrent))
		s.ReadyReplicas, s.AvailableReplicas = count(clusterv1.MachineReadyCondition), count(clusterv1.MachineAvailableCondition)
		s.UpdatedReplicas, s.UnavailableReplicas = s.UpToDateReplicas, max(s.Replicas, wanted)-s.AvailableReplicas
		s.Version = cmp.Or(joined.lowestVersion(), s.Version)
		cp.setConditions(&s.Conditions, cp.object, available,
			busy(clusterv1.RollingOutCondition, slices.ContainsFunc(all, isOutdated)),
			busy(clusterv1.ScalingUpCondition, len(all) < wanted),
			busy(clusterv1.ScalingDownCondition, len(all) > wanted),
			busy(clusterv1.DeletingCondition, deleting(cp.object)),
			condition{name: clusterv1.PausedCondition, holds: cp.cluster.pauses(cp.object)})
	})
}

func (all members) lowestVersion() (lowest string) {
	var parsedLowest semver.Version
	for _, m := range all {
		text := object.Text(m.machine, "spec", "version")
		parsed, err := semver.ParseTolerant(text)
		if err == nil && (lowest == "" || version.Compare(parsed, parsedLowest, version.WithBuildTags()) < 0) {
			lowest, parsedLowest = text, parsed
		}
	}
	return lowest
}
