package stackit_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
	"github.com/seatrial/seatrial/fakecloud/stackit"
)

func (f *fixture) someoneCreates(kind fakecloud.Kind, name, doc string) fakecloud.Resource {
	f.t.Helper()
	return ft.OK(f.Create(stackit.Vendor, kind, name, json.RawMessage(doc)))(f.t)
}

func TestSomeoneCreatesEachKindByNameAlone(t *testing.T) {
	f := start(t)
	ft.NoError(t, f.Delete(f.Only(fakecloud.Network).Ref))
	for _, kind := range []fakecloud.Kind{
		fakecloud.Server, fakecloud.LoadBalancer, fakecloud.Network, fakecloud.SecurityGroup, fakecloud.SecurityGroupRule, fakecloud.PublicIP,
	} {
		made := f.someoneCreates(kind, "theirs", "")
		ft.Equal(t, made.Name, "theirs")
		ft.Equal(t, f.Only(kind).Origin, fakecloud.BySomeone)
	}
	ft.Equal(t, f.server(f.Only(fakecloud.Server).ID).GetStatus(), "ACTIVE")
	ft.Equal(t, f.balancer("theirs").GetStatus(), "STATUS_READY")
	ft.OK(f.iaas.ListSecurityGroups(f.ctx, f.project, region).Execute())(t)
	_, pending := f.NextChange()
	ft.Equal(t, pending, false)
}

func TestSomeoneGivesVendorJSON(t *testing.T) {
	f := start(t)
	server := f.someoneCreates(fakecloud.Server, "web", `{"status": "ERROR", "labels": {"a/b": "c"}}`)
	ft.Equal(t, f.server(server.ID).GetStatus(), "ERROR")
	ft.Equal(t, f.server(server.ID).Labels, map[string]any{"a/b": "c"})
	ft.Equal(t, f.someoneCreates(fakecloud.Network, "other", `{"id": "`+unknownID+`"}`).ID, unknownID)
	f.someoneCreates(fakecloud.LoadBalancer, "demo", `{"externalAddress": "192.0.2.9", "status": "STATUS_TERMINATING"}`)
	ft.Equal(t, f.balancer("demo").GetExternalAddress(), "192.0.2.9")
	ft.Equal(t, f.balancer("demo").GetStatus(), "STATUS_TERMINATING")

	f.addGroup("a")
	b := f.addGroup("b")
	ft.Fails(t, ft.Err(f.Create(stackit.Vendor, fakecloud.SecurityGroupRule, "r", nil)), "there are 2", `"parent"`)
	for _, protocol := range []string{`"tcp"`, `{"name": "udp"}`, `{"number": 132}`} {
		rule := f.someoneCreates(fakecloud.SecurityGroupRule, "r", `{"parent": "b", "protocol": `+protocol+`}`)
		ft.Equal(t, rule.Parent.ID, b)
	}
}

func TestSomeoneEditsALoadBalancersChildren(t *testing.T) {
	f := start(t)
	ft.OK(f.createLB("demo", nil))(t)
	placeholder := f.Only(fakecloud.LoadBalancerTarget)
	f.someoneCreates(fakecloud.LoadBalancerTarget, "stray", "")
	ft.Equal(t, len(f.balancer("demo").TargetPools[0].Targets), 2)
	ft.NoError(t, f.Delete(placeholder.Ref))
	f.Patch(fakecloud.LoadBalancerTarget, `{"ip": "10.42.0.99"}`)
	ft.Equal(t, f.balancer("demo").TargetPools[0].Targets[0].GetIp(), "10.42.0.99")

	api := f.Only(fakecloud.LoadBalancerPort)
	f.someoneCreates(fakecloud.LoadBalancerPort, "http", "")
	ft.NoError(t, f.Delete(api.Ref))
	f.Patch(fakecloud.LoadBalancerPort, `{"port": 8080}`)
	ft.Equal(t, f.balancer("demo").Listeners[0].GetPort(), 8080)

	f.Patch(fakecloud.LoadBalancer, `{"targetPools": [{"name": "api", "targetPort": 1, "targets": [{"displayName": "x", "ip": "10.0.0.1"}]}]}`)
	ft.Equal(t, f.Only(fakecloud.LoadBalancerTarget).Address, "10.0.0.1:1")
}

func TestAFailedLoadBalancerStaysFailed(t *testing.T) {
	f := start(t)
	ft.OK(f.createLB("demo", nil))(t)
	f.Patch(fakecloud.LoadBalancer, `{"status": "STATUS_ERROR", "errors": [{"type": "TYPE_INTERNAL", "description": "boom"}]}`)
	f.Pass(time.Minute)
	ft.Equal(t, f.balancer("demo").Errors[0].GetDescription(), "boom")
	ft.Equal(t, f.Only(fakecloud.LoadBalancer).Address, "")
	f.Patch(fakecloud.LoadBalancer, `{"status": "STATUS_READY", "errors": []}`)
	ft.Equal(t, f.balancer("demo").Errors, nil)
	ft.Contains(t, f.Only(fakecloud.LoadBalancer).Address, "203.0.113.")
}
