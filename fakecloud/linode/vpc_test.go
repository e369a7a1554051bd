package linode_test

import (
	"testing"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func TestVPCsAndSubnets(t *testing.T) {
	f := start(t)
	vpc, nodes := f.addVPC()
	f.LastCallWas("create network", "created network net", "(created subnet nodes)")
	ft.Fails(t, ft.Err(f.client.CreateVPC(f.ctx, linodego.VPCCreateOptions{Label: "net", Region: region})), "unique among your VPCs")
	update := linodego.VPCUpdateOptions{IPv4: []linodego.VPCUpdateOptionsIPv4{{Range: new("10.0.0.0/8")}}}
	ft.Equal(t, ft.OK(f.client.UpdateVPC(f.ctx, vpc, update))(t).IPv4[0].Range, "10.0.0.0/8")

	create := func(label, cidr string) error {
		return ft.Err(f.client.CreateVPCSubnet(f.ctx, linodego.VPCSubnetCreateOptions{Label: label, IPv4: cidr}, vpc))
	}
	ft.Fails(t, create("nodes", "10.0.1.0/24"), "[400] [label]")
	for _, cidr := range []string{"", "10.0.1.1/24", "10.0.1.0/30", "8.8.8.0/24", "10.0.0.0/7", "192.168.128.0/24", "10.0.0.0/16"} {
		ft.Fails(t, create("pods", cidr), "[400] [ipv4]")
	}
	ft.NoError(t, create("pods", "10.0.1.0/24"))
	ft.OK(f.client.UpdateVPCSubnet(f.ctx, vpc, nodes, linodego.VPCSubnetUpdateOptions{Label: "old"}))(t)
	ft.Equal(t, ft.OK(f.client.GetVPCSubnet(f.ctx, vpc, nodes))(t).Label, "old")
	ft.NoError(t, f.client.DeleteVPCSubnet(f.ctx, vpc, nodes))
	ft.Equal(t, len(ft.OK(f.client.ListVPCSubnets(f.ctx, vpc, nil))(t)), 1)
	ft.NoError(t, f.client.DeleteVPC(f.ctx, vpc))
	f.LastCallWas("delete network", "removed network net", "(removed subnet pods)")
}

func TestIPv6RangesAreAssigned(t *testing.T) {
	f := start(t)
	vpc := ft.OK(f.client.CreateVPC(f.ctx, linodego.VPCCreateOptions{
		Label: "net", Region: region, IPv6: []linodego.VPCCreateOptionsIPv6{{Range: new("auto")}},
	}))(t)
	ft.Contains(t, vpc.IPv6[0].Range, "2001:db8:", "::/52")
}

func TestAnOccupiedVPCCannotGo(t *testing.T) {
	f := start(t)
	vpc, subnet := f.addVPC()
	inSubnet := []linodego.NodeBalancerVPCOptions{{SubnetID: subnet}}
	ft.Fails(t, ft.Err(f.createBalancer("demo", func(o *balancerOptions) { o.VPCs, o.Region = inSubnet, "us-sea" })), "[subnet_id]", "region")
	nb := ft.OK(f.createBalancer("demo", func(o *balancerOptions) { o.VPCs = inSubnet }))(t)
	instance := ft.OK(f.createInstance(func(o *instanceOptions) {
		o.Interfaces = []linodego.InstanceConfigInterfaceCreateOptions{{Purpose: "vpc", SubnetID: &subnet}}
	}))(t)
	occupied := ft.OK(f.client.GetVPC(f.ctx, vpc))(t).Subnets[0]
	ft.Equal(t, occupied.Linodes[0].ID, instance.ID)
	ft.Equal(t, occupied.Nodebalancers[0].ID, nb.ID)
	ft.Equal(t, len(f.Only(fakecloud.Subnet).Attached), 3)

	ft.Fails(t, f.client.DeleteVPC(f.ctx, vpc), "[400]", "Linode")
	ft.NoError(t, f.client.DeleteInstance(f.ctx, instance.ID))
	f.LastCallWas("delete server", "(updated network net)", "(updated subnet nodes)", "removed server web")
	ft.Fails(t, f.client.DeleteVPCSubnet(f.ctx, vpc, subnet), "[400]", "NodeBalancer")
	ft.NoError(t, f.client.DeleteNodeBalancer(f.ctx, nb.ID))
	ft.NoError(t, f.client.DeleteVPC(f.ctx, vpc))
}
