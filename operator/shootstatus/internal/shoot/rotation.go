package shoot

import (
	"time"

	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// rotation is that of the certificate authorities or of the service account key.
type rotation struct {
	name     string
	phase    gardenv1.CredentialsRotationPhase
	began    *metav1.Time
	rollouts []gardenv1.PendingWorkersRollout
}

// rotations returns both, in the order that the hash takes them. An absent one is empty.
func rotations(s *gardenv1.Shoot) [2]rotation {
	all := orZero(orZero(s.Status.Credentials).Rotation)
	ca, key := orZero(all.CertificateAuthorities), orZero(all.ServiceAccountKey)
	return [2]rotation{
		{"certificateAuthorities", ca.Phase, ca.LastInitiationTime, ca.PendingWorkersRollouts},
		{"serviceAccountKey", key.Phase, key.LastInitiationTime, key.PendingWorkersRollouts},
	}
}

// beganFor is the start of the rotation that a pool is to have. One whose rollout is pending keeps an earlier one, or none.
func (r rotation) beganFor(pool string) *metav1.Time {
	for _, rollout := range r.rollouts {
		if rollout.Name == pool {
			return rollout.LastInitiationTime
		}
	}
	return r.began
}

// waitingRotations names each rotation that another run of the Shoot could finish, as "name=start".
func waitingRotations(s *gardenv1.Shoot) (names []string) {
	for _, r := range rotations(s) {
		if r.phase == gardenv1.RotationPreparing || r.phase == gardenv1.RotationWaitingForWorkersRollout && len(r.rollouts) == 0 {
			names = append(names, r.name+"="+orZero(r.began).UTC().Format(time.RFC3339))
		}
	}
	return names
}
