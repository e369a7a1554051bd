package linode_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

type balancerOptions = linodego.NodeBalancerCreateOptions

func (f *fixture) createPort(nb, port int) (*linodego.NodeBalancerConfig, error) {
	return f.client.CreateNodeBalancerConfig(f.ctx, nb, linodego.NodeBalancerConfigCreateOptions{Port: port, Protocol: "tcp", Check: "connection"})
}

func TestNodeBalancerLifeCycle(t *testing.T) {
	f := start(t)
	nb := ft.OK(f.createBalancer("demo", func(o *balancerOptions) { o.Tags = []string{"ours"} }))(t)
	ft.Equal(t, f.Only(fakecloud.LoadBalancer).Address, *nb.IPv4)
	ft.Fails(t, ft.Err(f.createBalancer("demo", nil)), "[400] [label] Label must be unique")
	ft.Fails(t, ft.Err(f.createBalancer("a.b.c", nil)), "[400] [label]")
	ft.Fails(t, ft.Err(f.createBalancer("other", func(o *balancerOptions) { o.Region = "mars" })), "[400] [region]")
	ft.Fails(t, ft.Err(f.createBalancer("other", func(o *balancerOptions) { o.FirewallID = 1 })), "[400] [firewall_id]")
	ft.Equal(t, len(ft.OK(f.client.ListNodeBalancers(f.ctx, linodego.NewListOptions(0, `{"tags": "ours"}`)))(t)), 1)

	f.Pass(time.Minute)
	rename := linodego.NodeBalancerUpdateOptions{Label: new("renamed")}
	ft.OK(f.client.UpdateNodeBalancer(f.ctx, nb.ID, rename))(t)
	f.LastCallWas("update load balancer", "updated load balancer renamed")
	f.Pass(time.Minute)
	ft.OK(f.client.UpdateNodeBalancer(f.ctx, nb.ID, rename))(t)
	f.LastCallWas("update load balancer")
	renamed := ft.OK(f.client.GetNodeBalancer(f.ctx, nb.ID))(t)
	ft.Equal(t, renamed.Tags, []string{"ours"})
	ft.Equal(t, *renamed.Updated, ft.Start.Add(time.Minute))

	ft.OK(f.createPort(nb.ID, 6443))(t)
	ft.NoError(t, f.client.DeleteNodeBalancer(f.ctx, nb.ID))
	f.LastCallWas("delete load balancer", "removed load balancer renamed", "(removed load balancer port 6443)")
	ft.Fails(t, f.client.DeleteNodeBalancer(f.ctx, nb.ID), "[404] Not found")
}

func TestPorts(t *testing.T) {
	f := start(t)
	nb, other := ft.OK(f.createBalancer("demo", nil))(t).ID, ft.OK(f.createBalancer("other", nil))(t).ID
	api, extra := ft.OK(f.createPort(nb, 6443))(t), ft.OK(f.createPort(nb, 8132))(t)
	ft.Equal(t, api.NodeBalancerID, nb)
	ft.Fails(t, ft.Err(f.createPort(nb, 6443)), "[400] [port]")
	ft.Fails(t, ft.Err(f.createPort(nb, 65536)), "[400] [port]")
	ft.Fails(t, ft.Err(f.client.GetNodeBalancerConfig(f.ctx, other, api.ID)), "[404]")

	ft.Fails(t, ft.Err(f.client.UpdateNodeBalancerConfig(f.ctx, nb, extra.ID, linodego.NodeBalancerConfigUpdateOptions{Port: 6443})), "[port]")
	ft.OK(f.client.UpdateNodeBalancerConfig(f.ctx, nb, extra.ID, linodego.NodeBalancerConfigUpdateOptions{Port: 443}))(t)
	ft.Equal(t, ft.OK(f.client.GetNodeBalancerConfig(f.ctx, nb, extra.ID))(t).Check, "connection")
	ft.NoError(t, f.client.DeleteNodeBalancerConfig(f.ctx, nb, api.ID))
	ft.Equal(t, ft.OK(f.client.ListNodeBalancerConfigs(f.ctx, nb, nil))(t)[0].Port, 443)
}

func TestNodes(t *testing.T) {
	f := start(t)
	_, subnet := f.addVPC()
	nb := ft.OK(f.createBalancer("demo", func(o *balancerOptions) { o.VPCs = []linodego.NodeBalancerVPCOptions{{SubnetID: subnet}} }))(t).ID
	port := ft.OK(f.createPort(nb, 6443))(t).ID
	create := func(address string, subnet int) (*linodego.NodeBalancerNode, error) {
		return f.client.CreateNodeBalancerNode(f.ctx, nb, port, linodego.NodeBalancerNodeCreateOptions{Label: "cp-0", Address: address, SubnetID: subnet})
	}
	node := ft.OK(create("192.168.128.5:6443", 0))(t)
	f.LastCallWas("create load balancer target", "created load balancer target cp-0")
	ft.Equal(t, f.Only(fakecloud.LoadBalancerTarget).Address, "192.168.128.5:6443")
	f.Patch(fakecloud.LoadBalancerTarget, `{"status": "DOWN"}`)
	ft.Contains(t, string(f.Only(fakecloud.LoadBalancerPort).JSON), `"down":1`)
	for address, subnet := range map[string]int{"192.168.128.5": 0, "203.0.113.1:6443": 0, "10.0.0.5:6443": 0, "10.0.1.5:6443": subnet} {
		ft.Fails(t, ft.Err(create(address, subnet)), "[400] [address]")
	}
	ft.OK(create("10.0.0.5:6443", subnet))(t)
	ft.OK(create("10.0.0.5:6443", subnet))(t)
	f.api.SetRefuseDuplicateNodes(true)
	ft.Fails(t, ft.Err(create("10.0.0.5:6443", subnet)), "already in use")

	ft.OK(f.client.UpdateNodeBalancerNode(f.ctx, nb, port, node.ID, linodego.NodeBalancerNodeUpdateOptions{Mode: "drain"}))(t)
	ft.Equal(t, ft.OK(f.client.GetNodeBalancerNode(f.ctx, nb, port, node.ID))(t).Mode, "drain")
	ft.NoError(t, f.client.DeleteNodeBalancerNode(f.ctx, nb, port, node.ID))
	ft.Equal(t, len(ft.OK(f.client.ListNodeBalancerNodes(f.ctx, nb, port, nil))(t)), 2)
}

func TestANestedCreateIsAllOrNothing(t *testing.T) {
	f := start(t)
	create := func(address string) error {
		return ft.Err(f.createBalancer("demo", func(o *balancerOptions) {
			o.Configs = []linodego.NodeBalancerConfigCreateOptions{{Port: 80, Nodes: []linodego.NodeBalancerNodeCreateOptions{{Label: "web", Address: address}}}}
		}))
	}
	ft.Fails(t, create("bad"), "[address]")
	f.LastCallWas("create load balancer")
	ft.NoError(t, create("192.168.128.5:80"))
	f.LastCallWas("create load balancer", "created load balancer demo", "(created load balancer port 80)", "(created load balancer target web)")
}

// A null address is outside the OpenAPI document, so this goes round the check.
func TestAnExplicitDelayWithholdsTheAddress(t *testing.T) {
	f := start(t)
	ft.NoError(t, f.SetDelay(fakecloud.Create, fakecloud.LoadBalancer, 45*time.Second))
	ft.Contains(t, f.send(http.MethodPost, "/v4/nodebalancers", `{"region": "us-ord"}`).Body.String(), `"ipv4":null`)
	f.Pass(44 * time.Second)
	ft.Equal(t, f.Only(fakecloud.LoadBalancer).Address, "")
	f.Pass(time.Second)
	ft.Contains(t, f.Only(fakecloud.LoadBalancer).Address, "203.0.113.")
}

func TestAPortsSettingsMustAgree(t *testing.T) {
	f := start(t)
	nb := ft.OK(f.createBalancer("demo", nil))(t).ID
	type options = linodego.NodeBalancerConfigCreateOptions
	for field, opts := range map[string]options{
		"check_interval": {CheckInterval: 30},
		"check_path":     {CheckPath: "/a b"},
		"proxy_protocol": {Protocol: "http", ProxyProtocol: "v2"},
		"ssl_cert":       {Protocol: "tcp", SSLKey: "key"},
		"algorithm":      {Protocol: "tcp", Algorithm: "ring_hash"},
		"stickiness":     {Protocol: "udp", Stickiness: "table"},
	} {
		ft.Fails(t, ft.Err(f.client.CreateNodeBalancerConfig(f.ctx, nb, opts)), "[400] ["+field+"]")
	}
	ft.OK(f.client.CreateNodeBalancerConfig(f.ctx, nb, options{Protocol: "tcp", ProxyProtocol: "v2", CheckInterval: 5, CheckTimeout: 4}))(t)
}

func TestAUDPPortMayHaveATCPPortsNumber(t *testing.T) {
	f := start(t)
	nb := ft.OK(f.createBalancer("demo", func(o *balancerOptions) { o.ClientUDPSessThrottle = new(5) }))(t)
	ft.Equal(t, nb.ClientUDPSessThrottle, 5)
	ft.OK(f.createPort(nb.ID, 53))(t)
	opts := linodego.NodeBalancerConfigCreateOptions{Port: 53, Protocol: "udp", UDPCheckPort: new(1234)}
	udp := ft.OK(f.client.CreateNodeBalancerConfig(f.ctx, nb.ID, opts))(t)
	ft.Equal(t, udp.Stickiness, "session")
	ft.Equal(t, udp.CheckPassive, false)
	ft.Equal(t, udp.UDPCheckPort, 1234)
	ft.Fails(t, ft.Err(f.client.CreateNodeBalancerConfig(f.ctx, nb.ID, opts)), "[400] [port]")
}

func TestANodeInAVPCNamesItsNodeBalancersAttachment(t *testing.T) {
	f := start(t)
	vpc, subnet := f.addVPC()
	addNode := func(nb int) (*linodego.NodeBalancerNode, error) {
		opts := linodego.NodeBalancerNodeCreateOptions{Label: "cp-0", Address: "10.0.0.5:6443", SubnetID: subnet}
		return f.client.CreateNodeBalancerNode(f.ctx, nb, ft.OK(f.createPort(nb, 6443))(t).ID, opts)
	}
	ft.Fails(t, ft.Err(addNode(ft.OK(f.createBalancer("outside", nil))(t).ID)), "[400] [subnet_id]")

	nb := ft.OK(f.createBalancer("inside", func(o *balancerOptions) {
		o.VPCs = []linodego.NodeBalancerVPCOptions{{SubnetID: subnet, IPv4Range: "10.0.0.252/30"}}
	}))(t).ID
	node := ft.OK(addNode(nb))(t)
	ft.Equal(t, strings.Contains(string(f.LastCall().Reply), "subnet_id"), false)
	want := linodego.NodeBalancerVPCConfig{ID: node.VPCConfigID, NodeBalancerID: nb, VPCID: vpc, SubnetID: subnet, IPv4Range: "10.0.0.252/30"}
	ft.Equal(t, ft.OK(f.client.ListNodeBalancerVPCConfigs(f.ctx, nb, nil))(t), []linodego.NodeBalancerVPCConfig{want})
	ft.Equal(t, *ft.OK(f.client.GetNodeBalancerVPCConfig(f.ctx, nb, node.VPCConfigID))(t), want)
}
