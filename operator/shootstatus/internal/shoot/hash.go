package shoot

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/Masterminds/semver/v3"
	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	"k8s.io/utils/ptr"
)

// poolHash is what the provider extension reports once a pool is up to date. The extension works it out
// for itself, so every oddity here is binding: the patch level does not count, and "<nil>" is spelled out.
func poolHash(s *gardenv1.Shoot, pool gardenv1.Worker) (string, error) {
	own := orZero(pool.Kubernetes)
	written := ptr.Deref(own.Version, s.Spec.Kubernetes.Version)
	version, err := semver.NewVersion(written)
	if err != nil {
		return "", fmt.Errorf("its Kubernetes version %q does not parse: %w", written, err)
	}
	items := []string{fmt.Sprintf("%d.%d", version.Major(), version.Minor()), orZero(orZero(pool.Machine.Image).Version)}
	for _, r := range rotations(s) {
		if began := r.beganFor(pool.Name); began != nil {
			// Decoding leaves a time in the local zone, which would be printed.
			items = append(items, began.UTC().String())
		}
	}
	return digest(append(items, kubeletItems(orZero(cmp.Or(own.Kubelet, s.Spec.Kubernetes.Kubelet)))...)), nil
}

func kubeletItems(kubelet gardenv1.KubeletConfig) (items []string) {
	if r := kubelet.KubeReserved; r != nil {
		// A nil Quantity prints as "<nil>".
		items = append(items, fmt.Sprintf("%s-%s-%s-%s", r.CPU, r.Memory, r.PID, r.EphemeralStorage))
	}
	if e := kubelet.EvictionHard; e != nil {
		items = append(items, strings.Join([]string{
			orZero(e.ImageFSAvailable), orZero(e.ImageFSInodesFree), orZero(e.MemoryAvailable), orZero(e.NodeFSAvailable), orZero(e.NodeFSInodesFree),
		}, "-"))
	}
	if policy := kubelet.CPUManagerPolicy; policy != nil {
		items = append(items, *policy)
	}
	return items
}

func digest(items []string) string {
	var sums []byte
	for _, item := range items {
		sums = fmt.Appendf(sums, "%x", sha256.Sum256([]byte(item)))
	}
	return fmt.Sprintf("%x", sha256.Sum256(sums))[:16]
}
