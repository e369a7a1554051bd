package linode_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func TestTheHeadersFollowAScenariosRateLimit(t *testing.T) {
	f := start(t)
	f.SetRateLimit(1, 10*time.Second)
	ft.Equal(t, f.send(http.MethodGet, "/v4/vpcs", "").Header().Get("X-RateLimit-Remaining"), "0")
	f.Pass(3 * time.Second)
	reply := f.send(http.MethodGet, "/v4/domains", "")
	ft.Contains(t, reply.Body.String(), "Too many requests")
	ft.Equal(t, reply.Header().Get("X-RateLimit-Limit"), "1")
	ft.Equal(t, reply.Header().Get("Retry-After"), "7")
}

func TestAQuotaRefusesTheWholeCall(t *testing.T) {
	f := start(t)
	firewall := ft.OK(f.createFirewall("wall"))(t).ID
	f.SetQuota(fakecloud.Server, 0)
	ft.Fails(t, ft.Err(f.createInstance(func(o *instanceOptions) { o.FirewallID = firewall })), "[400] Account limit reached")
	f.LastCallWas("create server")
	ft.Equal(t, f.Only(fakecloud.Firewall).Attached, nil)
}

func TestAHiddenResourceIsMissedButHoldsItsPlace(t *testing.T) {
	f := start(t)
	f.Hide(fakecloud.LoadBalancer, nil, time.Minute)
	f.Hide(fakecloud.Subnet, nil, time.Minute)
	ft.OK(f.createBalancer("demo", nil))(t)
	ft.Equal(t, len(ft.OK(f.client.ListNodeBalancers(f.ctx, nil))(t)), 0)
	ft.Fails(t, ft.Err(f.createBalancer("demo", nil)), "Label must be unique")

	vpc, _ := f.addVPC()
	ft.Equal(t, len(ft.OK(f.client.GetVPC(f.ctx, vpc))(t).Subnets), 0)
	f.LastCallWas("get network")
	ft.Contains(t, string(f.Only(fakecloud.Network).JSON), `"label":"nodes"`)
}
