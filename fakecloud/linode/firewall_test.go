package linode_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/linode/linodego/v2"

	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func allow(ports, cidr string) linodego.FirewallRuleInbound {
	return linodego.FirewallRuleInbound{Action: "ACCEPT", Protocol: "TCP", Ports: ports, Addresses: linodego.NetworkAddresses{IPv4: []string{cidr}}}
}

func TestFirewallRules(t *testing.T) {
	f := start(t)
	ssh := allow("22-24, 80", "192.0.2.0/24")
	firewall := ft.OK(f.createFirewall("wall", ssh))(t)
	ft.Equal(t, firewall.Rules.Version, 1)
	ft.Fails(t, ft.Err(f.createFirewall("wall")), "unique among your Cloud Firewalls")
	ft.Fails(t, ft.Err(f.createFirewall("other", slices.Repeat([]linodego.FirewallRuleInbound{ssh}, 26)...)), "[400] [rules]")
	ft.Fails(t, ft.Err(f.createFirewall("other", allow("22", "192.0.2.1"))), "[400] [addresses]")
	for _, ports := range []string{"0", "080", "65536", "24-22", "ssh", "1-2-3", "1-2,3-4,5-6,7-8,9-10,11-12,13-14,15-16"} {
		ft.Fails(t, ft.Err(f.createFirewall("other", allow(ports, "192.0.2.0/24"))), "[400] [ports]")
	}

	empty := linodego.FirewallRulesUpdateOptions{InboundPolicy: "DROP", OutboundPolicy: "ACCEPT"}
	ft.OK(f.client.UpdateFirewallRules(f.ctx, firewall.ID, empty))(t)
	f.LastCallWas("update firewall", "updated firewall wall")
	ft.OK(f.client.UpdateFirewallRules(f.ctx, firewall.ID, empty))(t)
	f.LastCallWas("update firewall")
	rules := ft.OK(f.client.GetFirewallRules(f.ctx, firewall.ID))(t)
	ft.Equal(t, rules.Version, 2)
	ft.Equal(t, rules.Inbound, nil)
	ft.Equal(t, ft.OK(f.client.UpdateFirewall(f.ctx, firewall.ID, linodego.FirewallUpdateOptions{Status: "disabled"}))(t).Status, "disabled")
}

func TestAnInstanceHasOneFirewall(t *testing.T) {
	f := start(t)
	first, second := ft.OK(f.createFirewall("first"))(t).ID, ft.OK(f.createFirewall("second"))(t).ID
	id := ft.OK(f.createInstance(func(o *instanceOptions) { o.FirewallID = first }))(t).ID
	set := func(ids ...int) ([]linodego.Firewall, error) {
		return f.client.UpdateInstanceFirewalls(f.ctx, id, linodego.InstanceFirewallUpdateOptions{FirewallIDs: append([]int{}, ids...)})
	}
	ft.Equal(t, ft.OK(f.client.GetFirewall(f.ctx, first))(t).Entities[0].ID, id)
	ft.Fails(t, ft.Err(set(first, second)), "[400] [firewall_ids]")
	ft.Equal(t, ft.OK(set(second))(t)[0].ID, second)
	f.LastCallWas("attach firewall", "updated firewall first", "updated firewall second", "updated server web")
	ft.OK(set())(t)
	f.LastCallWas("detach firewall", "updated firewall second", "updated server web")

	ft.OK(set(first))(t)
	ft.NoError(t, f.client.DeleteFirewall(f.ctx, first))
	ft.Equal(t, len(ft.OK(f.client.ListInstanceFirewalls(f.ctx, id, nil))(t)), 0)
}

func TestFirewallDevices(t *testing.T) {
	f := start(t)
	firewall := ft.OK(f.createFirewall("wall"))(t).ID
	nb := ft.OK(f.createBalancer("demo", func(o *balancerOptions) { o.FirewallID = firewall }))(t).ID
	ft.Equal(t, ft.OK(f.client.ListNodeBalancerFirewalls(f.ctx, nb, nil))(t)[0].ID, firewall)
	attach := linodego.FirewallDeviceCreateOptions{ID: nb, Type: "nodebalancer"}
	ft.Fails(t, ft.Err(f.client.CreateFirewallDevice(f.ctx, firewall, attach)), "already has a firewall")

	device := ft.OK(f.client.ListFirewallDevices(f.ctx, firewall, nil))(t)[0]
	ft.Equal(t, ft.OK(f.client.GetFirewallDevice(f.ctx, firewall, device.ID))(t).Entity.ID, nb)
	ft.Fails(t, f.client.DeleteFirewallDevice(f.ctx, firewall, nb), "[404]")
	ft.NoError(t, f.client.DeleteFirewallDevice(f.ctx, firewall, device.ID))
	f.LastCallWas("detach firewall", "updated firewall wall", "updated load balancer demo")
	ft.Equal(t, ft.OK(f.client.CreateFirewallDevice(f.ctx, firewall, attach))(t).Entity.ID, nb)
	ft.Fails(t, ft.Err(f.client.GetFirewallDevice(f.ctx, firewall, device.ID)), "[404]")

	f.send(http.MethodPut, fmt.Sprintf("/v4/nodebalancers/%d/firewalls", nb), `{"firewall_ids": []}`)
	f.LastCallWas("detach firewall", "updated firewall wall", "updated load balancer demo")
}

func TestARulesProtocolMayBeANumber(t *testing.T) {
	for _, test := range []struct{ protocol, ports, refusedField string }{
		{"ALL", "", ""}, {"50", "", ""}, {"6", "443", ""},
		{"256", "", "protocol"}, {"tcp", "", "protocol"}, {"50", "443", "ports"}, {"ALL", "443", "ports"},
	} {
		rule := allow(test.ports, "0.0.0.0/0")
		rule.Protocol = linodego.NetworkProtocol(test.protocol)
		if _, err := start(t).createFirewall("wall", rule); test.refusedField == "" {
			ft.NoError(t, err)
		} else {
			ft.Fails(t, err, "[400] ["+test.refusedField+"]")
		}
	}
}
