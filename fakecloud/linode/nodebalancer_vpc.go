package linode

import (
	"net/netip"
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
)

// balancerVPC attaches a NodeBalancer to a subnet. The cloud fills in the first three fields.
type balancerVPC struct {
	ID             int    `json:"id"`
	NodeBalancerID int    `json:"nodebalancer_id"`
	VPCID          int    `json:"vpc_id"`
	SubnetID       int    `json:"subnet_id"`
	IPv4Range      string `json:"ipv4_range"`
}

// attachmentTo returns nil if the NodeBalancer is not in the subnet.
func (b nodeBalancer) attachmentTo(subnetID int) *balancerVPC {
	if i := slices.IndexFunc(b.VPCs, func(v balancerVPC) bool { return v.SubnetID == subnetID }); i >= 0 {
		return &b.VPCs[i]
	}
	return nil
}

func listBalancerVPCs(r *fakecloud.Request, b *fakecloud.Item[nodeBalancer]) (fakecloud.Reply, error) {
	return paged(r, b.Data.VPCs)
}

func getBalancerVPC(r *fakecloud.Request, b *fakecloud.Item[nodeBalancer]) (fakecloud.Reply, error) {
	return showPart(r, "attachment", b.Data.VPCs, func(v balancerVPC) int { return v.ID })
}

// joinBalancerToVPC reserves the /30 from which the NodeBalancer reaches its backends.
func (a *API) joinBalancerToVPC(b *fakecloud.Item[nodeBalancer], wanted balancerVPC) error {
	s, err := a.subnetIn(b.Data.Region, wanted.SubnetID)
	if err != nil {
		return err
	}
	within := s.Data.prefix()
	if wanted.IPv4Range == "" {
		address, free := b.Lease(s.Ref(), within)
		if !free {
			return invalid("subnet_id", "The subnet has no free address")
		}
		wanted.IPv4Range = netip.PrefixFrom(address, 30).Masked().String()
	}
	reserved, err := netip.ParsePrefix(wanted.IPv4Range)
	if err != nil || !covers(within, reserved) {
		return invalid("ipv4_range", "Must be a CIDR within the subnet")
	}
	for address, n := reserved.Masked().Addr(), 0; reserved.Contains(address) && n < 4; address, n = address.Next(), n+1 {
		b.Claim(s.Ref(), within, address)
	}
	wanted.ID, wanted.NodeBalancerID, wanted.VPCID = a.nextID(), idOf(b.Entry), idOf(s.Parent())
	b.Join(s.Entry)
	b.Data.VPCs = append(b.Data.VPCs, wanted)
	return nil
}
