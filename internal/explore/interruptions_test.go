package explore

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
)

func TestOnlyAClusterWithItsInfrastructureIsMoved(t *testing.T) {
	for _, provisioned := range []bool{false, true} {
		cluster := &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "metadata": map[string]any{"namespace": "default", "name": "demo"},
			"status": map[string]any{"initialization": map[string]any{"infrastructureProvisioned": provisioned}},
		}}
		if got := canBeMoved(object.KeyOf(cluster), []*unstructured.Unstructured{cluster}); got != provisioned {
			t.Errorf("provisioned is %t, and got %t", provisioned, got)
		}
	}
}
