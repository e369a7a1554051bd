package invariant

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

// endpoint: a provisioned infrastructure cluster has an endpoint, and keeps it.
// Cluster API copies it once, and it goes into certificates.
func endpoint(s State) Invariant {
	return Invariant{Name: "endpoint", Observe: func(e *trace.Entry) error {
		if e.Type != trace.Change || e.Actor != trace.Operator || e.Change.New == nil {
			return nil
		}
		cluster := s.Last(object.ClusterKey(e.Object.Namespace, object.ClusterName(e.Change.New)))
		if !isInfrastructureCluster(e.Object, cluster) {
			return nil
		}
		before, after := object.EndpointOf(e.Change.Old), object.EndpointOf(e.Change.New)
		// A port may be filled in after the host.
		portChanged := before.Port != 0 && after.Port != before.Port
		if before.Host != "" && (after.Host != before.Host || portChanged) {
			return fmt.Errorf("the operator changed the endpoint of %s from %s to %s", e.Object, before, after)
		}
		justProvisioned := object.Provisioned(e.Change.New) && !object.Provisioned(e.Change.Old)
		hasEndpoint := after.Complete() || object.EndpointOf(cluster).Complete()
		if justProvisioned && !hasEndpoint {
			return fmt.Errorf("the operator marked %s provisioned with %s", e.Object, after)
		}
		return nil
	}}
}

// isInfrastructureCluster asks the Cluster, and with none goes by the name of the kind.
func isInfrastructureCluster(key object.Key, cluster *unstructured.Unstructured) bool {
	if cluster != nil {
		infrastructure, _ := object.Infrastructure(cluster)
		return infrastructure == key
	}
	return strings.HasPrefix(key.Group, "infrastructure.") && strings.HasSuffix(key.Kind, "Cluster")
}
