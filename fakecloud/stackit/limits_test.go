package stackit_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	iaas "github.com/stackitcloud/stackit-sdk-go/services/iaas/v2api"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func TestQuotas(t *testing.T) {
	f := start(t)
	for kind, n := range map[fakecloud.Kind]int{
		fakecloud.Server: 0, fakecloud.PublicIP: 0, fakecloud.SecurityGroup: 1, fakecloud.LoadBalancer: 1, fakecloud.LoadBalancerTarget: 1,
	} {
		f.SetQuota(kind, n)
	}
	refused(t, ft.Err(f.createServer(nil)), 403, "quota exceeded for server")
	refused(t, ft.Err(f.iaas.CreatePublicIP(f.ctx, f.project, region).CreatePublicIPPayload(iaas.CreatePublicIPPayload{}).Execute()), 429)
	ft.OK(f.createLB("demo", nil))(t)
	refused(t, ft.Err(f.createLB("demo", nil)), 409)
	refused(t, ft.Err(f.createLB("other", nil)), 429, `"code":8`)
	ft.Equal(t, ft.OK(f.lb.GetQuota(f.ctx, f.project, region).Execute())(t).GetMaxLoadBalancers(), 1)

	refused(t, f.setTargets("api", target("a", "10.42.0.20"), target("b", "10.42.0.21")), 429)
	f.LastCallWas("update load balancer target")
	ft.NoError(t, f.setTargets("api", target("a", "10.42.0.20")))

	f.addGroup("ours")
	groups := ft.OK(f.iaas.ListQuotas(f.ctx, f.project, region).Execute())(t).Quotas.SecurityGroups
	ft.Equal(t, [2]int64{groups.Usage, groups.Limit}, [2]int64{1, 1})
}

func TestHiding(t *testing.T) {
	f := start(t)
	ft.OK(f.createLB("demo", nil))(t)
	f.Hide(fakecloud.Server, nil, time.Minute)
	f.Hide(fakecloud.LoadBalancerTarget, nil, time.Minute)
	f.addServer()
	ft.NoError(t, f.setTargets("api", target("placeholder", "10.42.0.10"), target("cp-0", "10.42.0.20")))
	seen := func() [2]int {
		servers := ft.OK(f.iaas.ListServers(f.ctx, f.project, region).Execute())(t).Items
		return [2]int{len(servers), len(f.balancer("demo").TargetPools[0].Targets)}
	}
	ft.Equal(t, seen(), [2]int{0, 1})
	f.LastCallWas("get load balancer")
	f.Pass(time.Minute)
	ft.Equal(t, seen(), [2]int{1, 2})
}

func TestTheRateLimitSparesTokens(t *testing.T) {
	f := start(t)
	f.SetRateLimit(1, time.Minute)
	ft.NoError(t, f.getNetwork())
	refused(t, f.getNetwork(), 429, `"code":429`)
	f.Pass(1500 * time.Millisecond)
	reply := httptest.NewRecorder()
	f.api.Handler().ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/v2/regions/eu01/availability-zones", nil))
	ft.Equal(t, reply.Header().Get("Retry-After"), "59")
}
