package linode

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
)

func (p *provider) Claim(r fakecloud.Resource, maker *unstructured.Unstructured) world.Claim {
	switch r.Kind {
	case fakecloud.LoadBalancerPort:
		return world.Claim{Role: r.Name}
	case fakecloud.LoadBalancerTarget:
		return world.Claim{Role: r.Address, ClusterWide: true}
	case fakecloud.DNSRecord:
		return world.Claim{Role: r.Name + " " + r.Address, ClusterWide: true}
	case fakecloud.Network:
		return world.Claim{Retained: vpcSpec(maker).Retain}
	case fakecloud.Subnet:
		retained := slices.ContainsFunc(vpcSpec(maker).Subnets, func(s v1alpha2.Subnet) bool { return s.Label == r.Name && s.Retain })
		return world.Claim{Role: r.Name, Retained: retained}
	}
	return world.Claim{}
}

// vpcSpec is empty, and so retains nothing, unless obj is a LinodeVPC.
func vpcSpec(obj *unstructured.Unstructured) v1alpha2.LinodeVPCSpec {
	var vpc v1alpha2.LinodeVPC
	if obj == nil || runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &vpc) != nil {
		return v1alpha2.LinodeVPCSpec{}
	}
	return vpc.Spec
}
