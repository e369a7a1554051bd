package linode_test

import (
	"context"
	"net/http"
	"os"
	"testing"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
	"github.com/seatrial/seatrial/fakecloud/linode"
)

const region = linode.DefaultRegion

var (
	coverage ft.Coverage
	routes   = linode.New(fakecloud.New(fakecloud.Options{})).Routes()
)

func TestMain(m *testing.M) { os.Exit(coverage.Run(m, routes)) }

func TestTheManualListsEveryRoute(t *testing.T) { ft.CheckManual(t, routes) }

type fixture struct {
	*ft.World
	t      *testing.T
	ctx    context.Context
	api    *linode.API
	token  string
	client linodego.Client
}

func start(t *testing.T) *fixture {
	f := &fixture{World: ft.NewWorld(t, fakecloud.Options{Seed: 1, OnCall: coverage.Note}), t: t, ctx: t.Context()}
	f.api = linode.New(f.Cloud)
	f.token = f.api.NewToken()
	f.client = ft.OK(linodego.NewClient(&http.Client{Transport: contract.Checking(t, &http.Transport{})}))(t)
	f.client.SetBaseURL(ft.OK(f.api.URL())(t)).SetAPIVersion("v4").SetToken(f.token)
	f.client.SetRetryCount(0).SetRetryWaitTime(0).SetRetryMaxWaitTime(0).UseCache(false)
	return f
}

func (f *fixture) createInstance(edit func(*linodego.InstanceCreateOptions)) (*linodego.Instance, error) {
	opts := linodego.InstanceCreateOptions{
		Label: "web", Region: region, Type: "g6-standard-2", Image: "linode/ubuntu22.04", RootPass: "correct horse",
	}
	if edit != nil {
		edit(&opts)
	}
	return f.client.CreateInstance(f.ctx, opts)
}

func (f *fixture) createBalancer(label string, edit func(*linodego.NodeBalancerCreateOptions)) (*linodego.NodeBalancer, error) {
	opts := linodego.NodeBalancerCreateOptions{Label: &label, Region: region}
	if edit != nil {
		edit(&opts)
	}
	return f.client.CreateNodeBalancer(f.ctx, opts)
}

// addVPC makes the VPC "net" with the subnet "nodes", 10.0.0.0/24.
func (f *fixture) addVPC() (vpcID, subnetID int) {
	vpc := ft.OK(f.client.CreateVPC(f.ctx, linodego.VPCCreateOptions{
		Label: "net", Region: region, Subnets: []linodego.VPCSubnetCreateOptions{{Label: "nodes", IPv4: "10.0.0.0/24"}},
	}))(f.t)
	return vpc.ID, vpc.Subnets[0].ID
}

func (f *fixture) createFirewall(label string, inbound ...linodego.FirewallRuleInbound) (*linodego.Firewall, error) {
	return f.client.CreateFirewall(f.ctx, linodego.FirewallCreateOptions{
		Label: label, Rules: linodego.FirewallRulesCreateOptions{Inbound: inbound, InboundPolicy: "DROP", OutboundPolicy: "ACCEPT"},
	})
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		linode.New(fakecloud.New(fakecloud.Options{}))
	}
}
