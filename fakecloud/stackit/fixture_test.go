package stackit_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"regexp"
	"testing"

	"github.com/stackitcloud/stackit-sdk-go/core/config"
	"github.com/stackitcloud/stackit-sdk-go/core/oapierror"
	iaas "github.com/stackitcloud/stackit-sdk-go/services/iaas/v2api"
	lb "github.com/stackitcloud/stackit-sdk-go/services/loadbalancer/v2api"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
	"github.com/seatrial/seatrial/fakecloud/stackit"
)

const (
	region    = stackit.DefaultRegion
	unknownID = "99999999-9999-4999-8999-999999999999"
)

var (
	coverage ft.Coverage
	routes   = stackit.New(fakecloud.New(fakecloud.Options{})).Routes()
	contract = ft.Contract{
		Files:        []string{"stackit-iaas-v2.json", "stackit-loadbalancer-v2.json"},
		Undocumented: regexp.MustCompile(`^POST /token$|^GET .*/machine-types/`),
	}
)

func TestMain(m *testing.M) { os.Exit(coverage.Run(m, routes)) }

func TestTheManualListsEveryRoute(t *testing.T) { ft.CheckManual(t, routes) }

type fixture struct {
	*ft.World
	t                *testing.T
	ctx              context.Context
	api              *stackit.API
	key              []byte
	project, network string
	iaas             iaas.DefaultAPI
	lb               lb.DefaultAPI
}

func start(t *testing.T) *fixture {
	f := &fixture{World: ft.NewWorld(t, fakecloud.Options{Seed: 1, OnCall: coverage.Note}), t: t, ctx: t.Context()}
	f.api = stackit.New(f.Cloud)
	f.project, f.network = f.api.ProjectID(), f.api.AddNetwork("net", "10.42.0.0/24")
	f.signIn(f.api.NewKey())
	return f
}

// signIn makes new clients. It names key and endpoints, since the SDK prefers the environment's.
func (f *fixture) signIn(key []byte) {
	var parsed struct {
		Credentials struct{ PrivateKey, TokenEndpoint string }
	}
	ft.NoError(f.t, json.Unmarshal(key, &parsed))
	options := []config.ConfigurationOption{
		config.WithEndpoint(ft.OK(f.api.URL())(f.t)), config.WithTokenEndpoint(parsed.Credentials.TokenEndpoint),
		config.WithServiceAccountKey(string(key)), config.WithPrivateKey(parsed.Credentials.PrivateKey),
		config.WithMiddleware(func(next http.RoundTripper) http.RoundTripper { return contract.Checking(f.t, next) }),
	}
	f.key = key
	f.iaas, f.lb = ft.OK(iaas.NewAPIClient(options...))(f.t).DefaultAPI, ft.OK(lb.NewAPIClient(options...))(f.t).DefaultAPI
}

// refused checks the status of an SDK error, and that its body has every part.
func refused(t *testing.T, err error, status int, parts ...string) {
	t.Helper()
	refusal, ok := errors.AsType[*oapierror.GenericOpenAPIError](err)
	if !ok {
		t.Fatalf("got %v, want status %d", err, status)
	}
	ft.Contains(t, string(refusal.Body), parts...)
	ft.Equal(t, refusal.StatusCode, status)
}

func (f *fixture) getNetwork() error {
	return ft.Err(f.iaas.GetNetwork(f.ctx, f.project, region, f.network).Execute())
}

func (f *fixture) createServer(edit func(*iaas.CreateServerPayload)) (*iaas.Server, error) {
	payload := iaas.CreateServerPayload{
		Name: "web", MachineType: "c2i.2", ImageId: new(f.api.ImageID()),
		Networking: iaas.CreateServerPayloadAllOfNetworking{CreateServerNetworking: &iaas.CreateServerNetworking{NetworkId: &f.network}},
	}
	if edit != nil {
		edit(&payload)
	}
	return f.iaas.CreateServer(f.ctx, f.project, region).CreateServerPayload(payload).Execute()
}

func (f *fixture) addServer() string { return ft.OK(f.createServer(nil))(f.t).GetId() }

func (f *fixture) server(id string) *iaas.Server {
	return ft.OK(f.iaas.GetServer(f.ctx, f.project, region, id).Details(true).Execute())(f.t)
}

func (f *fixture) addGroup(name string) string {
	payload := iaas.CreateSecurityGroupPayload{Name: name}
	return ft.OK(f.iaas.CreateSecurityGroup(f.ctx, f.project, region).CreateSecurityGroupPayload(payload).Execute())(f.t).GetId()
}

func (f *fixture) addPublicIP() *iaas.PublicIp {
	return ft.OK(f.iaas.CreatePublicIP(f.ctx, f.project, region).CreatePublicIPPayload(iaas.CreatePublicIPPayload{}).Execute())(f.t)
}

func (f *fixture) createLB(name string, edit func(*lb.CreateLoadBalancerPayload)) (*lb.LoadBalancer, error) {
	payload := lb.CreateLoadBalancerPayload{
		Name: &name, Region: new(region), Options: &lb.LoadBalancerOptions{EphemeralAddress: new(true)},
		Networks:    []lb.Network{{NetworkId: &f.network, Role: new("ROLE_LISTENERS_AND_TARGETS")}},
		Listeners:   []lb.Listener{{DisplayName: new("api"), Port: new(int32(6443)), Protocol: new("PROTOCOL_TCP"), TargetPool: new("api")}},
		TargetPools: []lb.TargetPool{{Name: new("api"), TargetPort: new(int32(6443)), Targets: []lb.Target{target("placeholder", "10.42.0.10")}}},
	}
	if edit != nil {
		edit(&payload)
	}
	return f.lb.CreateLoadBalancer(f.ctx, f.project, region).CreateLoadBalancerPayload(payload).Execute()
}

func target(name, ip string) lb.Target { return lb.Target{DisplayName: &name, Ip: &ip} }

func (f *fixture) balancer(name string) *lb.LoadBalancer {
	return ft.OK(f.lb.GetLoadBalancer(f.ctx, f.project, region, name).Execute())(f.t)
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		stackit.New(fakecloud.New(fakecloud.Options{}))
	}
}
