package stackit

import (
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
)

// RoleLabel tells apart the resources of one kind that a cluster has.
const RoleLabel = "cluster-api-provider-stackit/resource-role"

// claim declares nothing as retained: no STACKIT spec can ask for that.
func claim(r fakecloud.Resource, _ *unstructured.Unstructured) ownership.Claim {
	var fields struct {
		Labels    map[string]string
		Port      int
		Direction string
		PortRange struct{ Min, Max int }
	}
	_ = json.Unmarshal(r.JSON, &fields) // The fake wrote it.
	switch r.Kind {
	case fakecloud.LoadBalancerTarget:
		return ownership.Claim{Role: r.Address, ClusterWide: true}
	case fakecloud.LoadBalancerPort:
		return ownership.Claim{Role: fmt.Sprint(fields.Port)}
	case fakecloud.SecurityGroupRule:
		role := fmt.Sprintf("%s %d-%d %s in %s", fields.Direction, fields.PortRange.Min, fields.PortRange.Max, r.Address, r.Parent.ID)
		return ownership.Claim{Role: role, ClusterWide: true}
	}
	role := fields.Labels[RoleLabel]
	return ownership.Claim{Role: role, ClusterWide: role == "node-ssh"}
}
