package stackit_test

import (
	"testing"
	"time"

	lb "github.com/stackitcloud/stackit-sdk-go/services/loadbalancer/v2api"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func (f *fixture) deleteLB(name string) {
	ft.OK(f.lb.DeleteLoadBalancer(f.ctx, f.project, region, name).Execute())(f.t)
}

func (f *fixture) setTargets(pool string, targets ...lb.Target) error {
	payload := lb.UpdateTargetPoolPayload{Name: &pool, TargetPort: new(int32(6443)), Targets: targets}
	return ft.Err(f.lb.UpdateTargetPool(f.ctx, f.project, region, "demo", pool).UpdateTargetPoolPayload(payload).Execute())
}

func TestLoadBalancerLifeCycle(t *testing.T) {
	f := start(t)
	created := ft.OK(f.createLB("demo", nil))(t)
	f.LastCallWas("create load balancer",
		"created load balancer demo", "(created load balancer port api)", "(created load balancer target placeholder)")
	ft.Equal(t, created.Errors, nil)
	refused(t, f.deleteGroup(created.TargetSecurityGroup.GetId()), 409, "load balancer demo")

	f.Pass(19 * time.Second)
	pending := f.balancer("demo")
	ft.Equal(t, pending.GetStatus(), "STATUS_PENDING")
	ft.Equal(t, pending.ExternalAddress, nil)
	ft.Contains(t, pending.GetPrivateAddress(), "10.42.0.")
	f.Pass(time.Second)
	ready := f.balancer("demo")
	ft.Equal(t, ready.GetStatus(), "STATUS_READY")
	ft.Contains(t, ready.GetExternalAddress(), "203.0.113.")
	ft.Equal(t, f.Only(fakecloud.LoadBalancer).Address, ready.GetExternalAddress())
	ft.Equal(t, len(f.ResourcesOf(fakecloud.SecurityGroup)), 3)
	ft.Equal(t, f.ResourcesOf(fakecloud.PublicIP)[0].Origin, fakecloud.ByCloud)
	ft.Equal(t, ft.OK(f.lb.GetQuota(f.ctx, f.project, region).Execute())(t).GetUsedLoadBalancers(), 1)

	f.deleteLB("demo")
	f.LastCallWas("delete load balancer",
		"deleting load balancer demo", "(deleting load balancer port api)", "(deleting load balancer target placeholder)")
	ft.Equal(t, f.balancer("demo").GetStatus(), "STATUS_TERMINATING")
	refused(t, ft.Err(f.createLB("demo", nil)), 409, `"code":6`)
	f.Pass(15 * time.Second)
	refused(t, ft.Err(f.lb.GetLoadBalancer(f.ctx, f.project, region, "demo").Execute()), 404, `"code":5`)
	ft.Equal(t, len(f.Resources())-len(f.ResourcesOf(fakecloud.Token)), 1) // the network
	f.deleteLB("demo")
	f.LastCallWas("delete load balancer")

	ft.OK(f.createLB("demo", nil))(t)
	f.Pass(20 * time.Second)
	ft.Equal(t, f.balancer("demo").GetExternalAddress() == ready.GetExternalAddress(), false)
}

func TestLoadBalancerCreateIsValidated(t *testing.T) {
	f := start(t)
	type payload = lb.CreateLoadBalancerPayload
	for want, edit := range map[string]func(*payload){
		`name \"a.b\"`:        func(p *payload) { p.Name = new("a.b") },
		"label key":           func(p *payload) { p.Labels = &map[string]string{"x-k8s.io/cluster": "demo"} },
		"exactly 1":           func(p *payload) { p.Networks = nil },
		"network 9":           func(p *payload) { p.Networks[0].NetworkId = new(unknownID) },
		"1 to 250 targets":    func(p *payload) { p.TargetPools[0].Targets = nil },
		"displayName":         func(p *payload) { p.TargetPools[0].Targets[0].DisplayName = new("a.b") },
		"unknown target pool": func(p *payload) { p.Listeners[0].TargetPool = new("other") },
		"two listeners":       func(p *payload) { p.Listeners = append(p.Listeners, p.Listeners[0]) },
		"exactly one of":      func(p *payload) { p.Options = nil },
		"not an IP address":   func(p *payload) { p.Options, p.ExternalAddress = nil, new("somewhere") },
		"role":                func(p *payload) { p.Networks[0].Role = new("ROLE_LISTENERS") },
		"interval must be in": func(p *payload) { p.TargetPools[0].ActiveHealthCheck = &lb.ActiveHealthCheck{Interval: new("1m0s")} },
		"healthyThreshold": func(p *payload) {
			p.TargetPools[0].ActiveHealthCheck = &lb.ActiveHealthCheck{HealthyThreshold: new(int32(0))}
		},
		"at most 3600s": func(p *payload) { p.Listeners[0].Tcp = &lb.OptionsTCP{IdleTimeout: new("3601s")} },
		"version":       func(p *payload) { p.Version = new("1") },
	} {
		refused(t, ft.Err(f.createLB("demo", edit)), 400, want, `"code":3`)
		f.LastCallWas("create load balancer")
	}
	ft.OK(f.createLB("demo", func(p *payload) {
		p.TargetPools[0].ActiveHealthCheck = &lb.ActiveHealthCheck{Interval: new("60s"), Timeout: new("0.5s"), HealthyThreshold: new(int32(1))}
		p.Listeners[0].Tcp = &lb.OptionsTCP{IdleTimeout: new("3600s")}
	}))(t)
}

func TestAReservedAddressOutlivesItsLoadBalancer(t *testing.T) {
	f := start(t)
	ip := f.addPublicIP()
	reserve := func(p *lb.CreateLoadBalancerPayload) { p.Options, p.ExternalAddress = nil, ip.Ip }
	ft.Equal(t, ft.OK(f.createLB("demo", reserve))(t).ExternalAddress, ip.Ip)
	ft.NoError(t, f.Delete(f.Only(fakecloud.LoadBalancer).Ref))
	ft.OK(f.createLB("other", reserve))(t)
	f.Pass(20 * time.Second)
	ft.Equal(t, f.balancer("other").GetStatus(), "STATUS_READY")
}

func TestAnAddressThatCannotBeHadShowsLaterAsAnError(t *testing.T) {
	f := start(t)
	ip := f.addPublicIP()
	for _, b := range []struct{ name, address string }{{"first", ip.GetIp()}, {"taken", ip.GetIp()}, {"unknown", "192.0.2.1"}} {
		created := ft.OK(f.createLB(b.name, func(p *lb.CreateLoadBalancerPayload) { p.Options, p.ExternalAddress = nil, &b.address }))(t)
		ft.Equal(t, created.GetStatus(), "STATUS_PENDING")
	}
	f.Pass(20 * time.Second)
	ft.Equal(t, f.balancer("first").GetStatus(), "STATUS_READY")
	ft.NoError(t, f.Delete(f.Only(fakecloud.PublicIP).Ref))
	for name, problem := range map[string]string{"first": "TYPE_FIP_NOT_FOUND", "taken": "TYPE_FIP_NOT_CONFIGURED", "unknown": "TYPE_FIP_NOT_CONFIGURED"} {
		ft.Equal(t, f.balancer(name).GetStatus(), "STATUS_ERROR")
		ft.Equal(t, f.balancer(name).Errors[0].GetType(), problem)
	}
}

func TestPassthroughListenersShareAPortByServerName(t *testing.T) {
	f := start(t)
	// An empty name stands for the default listener.
	create := func(names ...string) error {
		return ft.Err(f.createLB("demo", func(p *lb.CreateLoadBalancerPayload) {
			p.Listeners = nil
			for _, name := range names {
				l := lb.Listener{Port: new(int32(443)), Protocol: new("PROTOCOL_TLS_PASSTHROUGH"), TargetPool: new("api")}
				if name != "" {
					l.ServerNameIndicators = []lb.ServerNameIndicator{{Name: &name}} //nolint:staticcheck // The API still takes it.
				}
				p.Listeners = append(p.Listeners, l)
			}
		}))
	}
	refused(t, create("a.example", "a.example"), 400, "two listeners")
	refused(t, create("", ""), 400, "two listeners")
	ft.NoError(t, create("a.example", "b.example", ""))
	ft.NoError(t, f.Delete(f.ResourcesOf(fakecloud.LoadBalancerPort)[1].Ref))
	ft.Equal(t, len(f.balancer("demo").Listeners), 2)
	ft.Contains(t, string(f.Only(fakecloud.LoadBalancer).JSON), "a.example")
}

func TestThePoolShowsAsTargets(t *testing.T) {
	f := start(t)
	version := ft.OK(f.createLB("demo", nil))(t).GetVersion()
	ft.NoError(t, f.setTargets("api", target("cp-0", "10.42.0.20")))
	f.LastCallWas("update load balancer target",
		"(updated load balancer demo)", "removed load balancer target placeholder", "created load balancer target cp-0")
	member := f.Only(fakecloud.LoadBalancerTarget)
	ft.Equal(t, member.Address, "10.42.0.20:6443")
	ft.Equal(t, string(member.JSON), `{"displayName":"cp-0","ip":"10.42.0.20"}`)
	ft.Equal(t, f.balancer("demo").GetVersion() == version, false)

	ft.NoError(t, f.setTargets("api", target("cp-0", "10.42.0.20")))
	f.LastCallWas("update load balancer target")
	refused(t, f.setTargets("api"), 400)
	refused(t, f.setTargets("api", target("a", "10.42.0.20"), target("b", "10.42.0.20")), 400, "not unique")
	refused(t, f.setTargets("other", target("a", "10.42.0.20")), 404)
	ft.Equal(t, f.Only(fakecloud.LoadBalancerTarget), member)
}

func TestAWholeUpdateNeedsTheCurrentVersion(t *testing.T) {
	f := start(t)
	b := ft.OK(f.createLB("demo", nil))(t)
	payload := lb.UpdateLoadBalancerPayload{
		Name: b.Name, Version: b.Version, Options: b.Options, Networks: b.Networks, Listeners: b.Listeners, TargetPools: b.TargetPools,
	}
	put := func() (*lb.LoadBalancer, error) {
		return f.lb.UpdateLoadBalancer(f.ctx, f.project, region, "demo").UpdateLoadBalancerPayload(payload).Execute()
	}
	payload.Listeners[0].Port, payload.Listeners[0].DisplayName = new(int32(443)), new("https")
	updated := ft.OK(put())(t)
	f.LastCallWas("update load balancer", "updated load balancer demo", "(removed load balancer port api)", "(created load balancer port https)")
	refused(t, ft.Err(put()), 409, `"code":10`)
	payload.Version, payload.Name = updated.Version, new("renamed")
	refused(t, ft.Err(put()), 400, "cannot be changed")
}

func TestLoadBalancersArePaged(t *testing.T) {
	f := start(t)
	list := f.lb.ListLoadBalancers(f.ctx, f.project, region)
	f.api.SetLoadBalancersEnabled(false)
	refused(t, ft.Err(list.Execute()), 403, "Service not enabled")
	for _, name := range []string{"c", "a", "b"} {
		ft.OK(f.createLB(name, nil))(t)
	}
	f.SetPageSize(2)
	first := ft.OK(list.PageSize("100").Execute())(t)
	ft.Equal(t, len(first.LoadBalancers), 2)
	second := ft.OK(list.PageId(first.GetNextPageId()).Execute())(t)
	ft.Equal(t, second.LoadBalancers[0].GetName(), "c")
	ft.Equal(t, second.NextPageId, nil)
	refused(t, ft.Err(list.PageId("gone").Execute()), 410)
	refused(t, ft.Err(list.PageSize("0").Execute()), 400)
	f.Recover()
	ft.Equal(t, len(ft.OK(list.Execute())(t).LoadBalancers), 3)
}

func TestTheAddressCanComeBeforeReady(t *testing.T) {
	f := start(t)
	f.api.SetAddressBeforeReady(true)
	ft.OK(f.createLB("demo", nil))(t)
	f.Pass(10 * time.Second)
	ft.Equal(t, f.balancer("demo").GetStatus(), "STATUS_PENDING")
	ft.Contains(t, f.balancer("demo").GetExternalAddress(), "203.0.113.")
}
