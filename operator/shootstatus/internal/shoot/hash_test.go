package shoot

import (
	"fmt"
	"testing"
	"time"

	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	"sigs.k8s.io/yaml"
)

func TestDigest(t *testing.T) {
	for want, items := range map[string][]string{
		"ef492a9674e2778a": {"1.32", "1.1.2", "--200Mi--", "static"},
		"981b8e740cbbf058": {"1.31", "1.2.1", "200m-<nil>-<nil>-<nil>"},
		"2c12ce1fbb06b184": {"1.32", "1.1.0", "<nil>-200Mi-<nil>-<nil>", "none"},
		"b82f3ef0dc2b3770": {"1.32", "1.1.2"},
		"56851717e79b5151": {"1.32", "1.1.2", "<nil>-<nil>-<nil>-<nil>", "----"},
		"bc0faa974226239a": {"1.32", "1.1.2", "2025-01-02 03:04:05 +0000 UTC"},
		"f4f10f56b3f987cc": {"1.32", "1.1.2", "2025-01-02 04:04:05 +0100 CET"},
	} {
		if got := digest(items); got != want {
			t.Errorf("%q: got %s, want %s", items, got, want)
		}
	}
}

// shootWith returns a Shoot with one pool, "a". The arguments are the fields of three YAML mappings.
func shootWith(t *testing.T, kubernetes, pool, rotation string) *gardenv1.Shoot {
	s := &gardenv1.Shoot{}
	text := fmt.Sprintf("{spec: {kubernetes: {%s}, provider: {workers: [{name: a, %s}]}}, status: {credentials: {rotation: {%s}}}}", kubernetes, pool, rotation)
	if err := yaml.UnmarshalStrict([]byte(text), s); err != nil {
		t.Fatal(err)
	}
	return s
}

const (
	current = "version: 1.32.0"
	image   = "machine: {image: {version: 1.1.2}}"
	began   = "lastInitiationTime: '2025-01-02T03:04:05Z'"
	earlier = "lastInitiationTime: '2024-01-01T00:00:00Z'"
)

func TestPoolHash(t *testing.T) {
	const plain, rotated = "b82f3ef0dc2b3770", "bc0faa974226239a"
	for _, tc := range []struct{ name, kubernetes, pool, rotation, want string }{
		{"the least there is", current, image, "", plain},
		{"another patch level", "version: 1.32.9", image, "", plain},
		{"a v and no patch level", "version: v1.32", image, "", plain},
		{"the pool's version", "version: 1.33.0", image + ", kubernetes: {version: 1.32.1}", "", plain},
		{"what does not count", current + ", kubelet: {maxPods: 9}", "maximum: 9, machine: {type: big, image: {name: other, version: 1.1.2}}", "serviceAccountKey: {phase: Preparing}", plain},
		{"no image", current, "machine: {}", "", digest([]string{"1.32", ""})},
		{"no image version", current, "machine: {image: {name: linux}}", "", digest([]string{"1.32", ""})},

		{"the Shoot's kubelet", current + ", kubelet: {evictionHard: {memoryAvailable: 200Mi}, cpuManagerPolicy: static}", image, "", "ef492a9674e2778a"},
		{"a quantity in canonical form", "version: 1.31.1", "machine: {image: {version: 1.2.1}}, kubernetes: {kubelet: {kubeReserved: {cpu: '0.2'}}}", "", "981b8e740cbbf058"},
		{"the pool's kubelet, not merged", current + ", kubelet: {evictionHard: {memoryAvailable: 1Gi}}",
			"machine: {image: {version: 1.1.0}}, kubernetes: {kubelet: {kubeReserved: {memory: 200Mi}, cpuManagerPolicy: none}}", "", "2c12ce1fbb06b184"},
		{"an empty kubelet of the pool's", current + ", kubelet: {cpuManagerPolicy: static}", image + ", kubernetes: {kubelet: {}}", "", plain},
		{"empty blocks", current + ", kubelet: {kubeReserved: {}, evictionHard: {}}", image, "", "56851717e79b5151"},

		{"a rotation of the authorities", current, image, "certificateAuthorities: {" + began + "}", rotated},
		{"a rotation of the key", current, image, "serviceAccountKey: {" + began + "}", rotated},
		{"a pending rollout", current, image, "serviceAccountKey: {" + earlier + ", pendingWorkersRollouts: [{name: a, " + began + "}]}", rotated},
		{"a pending rollout with no time", current, image, "certificateAuthorities: {" + began + ", pendingWorkersRollouts: [{name: a}]}", plain},
		{"another pool's rollout", current, image, "certificateAuthorities: {" + began + ", pendingWorkersRollouts: [{name: b}]}", rotated},

		{"everything, in order",
			current + ", kubelet: {cpuManagerPolicy: static, kubeReserved: {cpu: 1, memory: 2, pid: 3, ephemeralStorage: 4}, " +
				"evictionHard: {imageFSAvailable: 5%, imageFSInodesFree: 6%, memoryAvailable: 7%, nodeFSAvailable: 8%, nodeFSInodesFree: 9%}}",
			image, "serviceAccountKey: {" + earlier + "}, certificateAuthorities: {" + began + "}",
			digest([]string{"1.32", "1.1.2", "2025-01-02 03:04:05 +0000 UTC", "2024-01-01 00:00:00 +0000 UTC", "1-2-3-4", "5%-6%-7%-8%-9%", "static"})},
	} {
		s := shootWith(t, tc.kubernetes, tc.pool, tc.rotation)
		if got, err := poolHash(s, s.Spec.Provider.Workers[0]); err != nil || got != tc.want {
			t.Errorf("%s: got %s, %v; want %s", tc.name, got, err, tc.want)
		}
	}
}

func TestPoolHashIsTheSameInEveryTimeZone(t *testing.T) {
	s := shootWith(t, current, image, "certificateAuthorities: {"+began+"}")
	start := s.Status.Credentials.Rotation.CertificateAuthorities.LastInitiationTime
	start.Time = start.In(time.FixedZone("CET", 3600))
	if got, err := poolHash(s, s.Spec.Provider.Workers[0]); err != nil || got != "bc0faa974226239a" {
		t.Errorf("got %s, %v", got, err)
	}
}
