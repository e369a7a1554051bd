package linode_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
	"github.com/seatrial/seatrial/fakecloud/linode"
)

// send bypasses the SDK, for what it hides or never sends.
func (f *fixture) send(method, path, body string) *httptest.ResponseRecorder {
	req, reply := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
	req.Header.Set("Authorization", "Bearer "+f.token)
	f.api.Handler().ServeHTTP(reply, req)
	return reply
}

func TestTokens(t *testing.T) {
	f := start(t)
	other := f.api.NewToken()
	ft.Equal(t, f.Secrets(), []string{f.token, other})
	ft.NoError(t, f.api.RevokeToken(f.token))
	ft.NoError(t, f.api.RevokeToken(f.token))
	ft.Fails(t, f.api.RevokeToken("made up"), "did not issue")
	ft.Fails(t, ft.Err(f.client.ListVPCs(f.ctx, nil)), "[401] Invalid Token")
	ft.OK(f.client.GetRegion(f.ctx, region))(t)
	ft.OK(f.client.SetToken(other).SetAPIVersion("v4beta").ListVPCs(f.ctx, nil))(t)
	ft.Equal(t, f.LastCall().Path, "/v4beta/vpcs")
}

func TestTheCatalogue(t *testing.T) {
	f := start(t)
	ft.Contains(t, strings.Join(ft.OK(f.client.GetRegion(f.ctx, region))(t).Capabilities, ","), "NodeBalancers", "VPCs", "Metadata")
	ft.Equal(t, ft.OK(f.client.GetType(f.ctx, "g6-nanode-1"))(t).Disk, 25600)
	ft.Equal(t, ft.OK(f.client.GetImage(f.ctx, "linode/debian12"))(t).Capabilities, []string{"cloud-init"})
	f.LastCallWas("get image")
	ft.Equal(t, ft.OK(f.client.ListRegions(f.ctx, nil))(t)[0].ID, region)
	ft.Equal(t, ft.OK(f.client.ListTypes(f.ctx, nil))(t)[0].ID, "g6-nanode-1")
	ft.Equal(t, ft.OK(f.client.ListImages(f.ctx, nil))(t)[0].ID, "linode/ubuntu22.04")
	ft.Fails(t, ft.Err(f.client.GetImage(f.ctx, "linode/plan9")), "[404] Not found")
}

func TestPaging(t *testing.T) {
	f := start(t)
	ft.Equal(t, f.send(http.MethodGet, "/v4/domains", "").Body.String(), `{"data":[],"page":1,"pages":1,"results":0}`)
	for i := range 5 {
		f.api.AddDomain(strconv.Itoa(i) + ".example.com")
	}
	f.SetPageSize(2)
	before, opts := len(f.Calls()), &linodego.ListOptions{PageSize: 500}
	ft.Equal(t, len(ft.OK(f.client.ListDomains(f.ctx, opts))(t)), 5)
	ft.Equal(t, len(f.Calls())-before, 3)
	ft.Equal(t, ft.OK(f.client.ListDomains(f.ctx, linodego.NewListOptions(3, "")))(t)[0].Domain, "4.example.com")
	ft.Equal(t, len(ft.OK(f.client.ListDomains(f.ctx, linodego.NewListOptions(9, "")))(t)), 0)
	ft.Fails(t, ft.Err(f.client.ListDomains(f.ctx, &linodego.ListOptions{PageSize: 2})), "[400] [page_size]")
}

func TestRateLimitHeaders(t *testing.T) {
	f := start(t)
	create := func() http.Header {
		return f.send(http.MethodPost, "/v4/linode/instances", `{"region": "us-ord", "type": "g6-nanode-1"}`).Header()
	}
	first := create()
	ft.Equal(t, first.Get("X-RateLimit-Limit"), "10")
	ft.Equal(t, first.Get("X-RateLimit-Remaining"), "9")
	ft.Equal(t, first.Get("X-RateLimit-Reset"), strconv.FormatInt(ft.Start.Unix()+30, 10))
	for range 12 {
		create()
	}
	ft.Equal(t, create().Get("X-RateLimit-Remaining"), "1")
	ft.Equal(t, len(f.ResourcesOf(fakecloud.Server)), 14)
	f.Pass(30 * time.Second)
	ft.Equal(t, create().Get("X-RateLimit-Remaining"), "9")

	f.Inject(fakecloud.Fault{Status: http.StatusTooManyRequests})
	ft.Equal(t, create().Get("Retry-After"), "30")
	ft.Equal(t, string(f.LastCall().Reply), `{"errors":[{"reason":"Too many requests"}]}`)
}

func TestTheSDKReadsFaultsAndUnknownRoutes(t *testing.T) {
	f := start(t)
	ft.Fails(t, ft.Err(f.client.ListVolumes(f.ctx, nil)), "[501]", "no route for GET /v4/volumes")
	f.Inject(fakecloud.Fault{Message: "boom"})
	ft.Fails(t, ft.Err(f.client.ListVPCs(f.ctx, nil)), "[500] boom")
}

func (f *fixture) someoneCreates(kind fakecloud.Kind, name, doc string) (fakecloud.Resource, error) {
	return f.Create(linode.Vendor, kind, name, json.RawMessage(doc))
}

func TestSomeoneCreatesEachKindByNameAlone(t *testing.T) {
	f := start(t)
	ft.Fails(t, ft.Err(f.someoneCreates(fakecloud.Subnet, "theirs", "")), "needs a network")
	for _, test := range []struct {
		kind fakecloud.Kind
		name string
	}{
		{fakecloud.LoadBalancer, "theirs"}, {fakecloud.LoadBalancerPort, "443"}, {fakecloud.LoadBalancerTarget, "theirs"},
		{fakecloud.Server, "theirs"}, {fakecloud.Network, "theirs"}, {fakecloud.Subnet, "theirs"}, {fakecloud.Firewall, "theirs"},
		{fakecloud.DNSZone, "example.com"}, {fakecloud.DNSRecord, "www"},
	} {
		ft.Equal(t, ft.OK(f.someoneCreates(test.kind, test.name, ""))(t).Name, test.name)
		ft.Equal(t, f.Only(test.kind).Origin, fakecloud.BySomeone)
	}
	ft.Equal(t, f.Only(fakecloud.Server).Running, true)
	ft.Contains(t, f.Only(fakecloud.LoadBalancer).Address, "203.0.113.")
}

func TestSomeoneMixesRequestAndReplyFields(t *testing.T) {
	f := start(t)
	ft.OK(f.someoneCreates(fakecloud.Network, "net", `{"id": 7, "subnets": [{"label": "a", "ipv4": "10.1.0.0/24"}]}`))(t)
	ft.Equal(t, ft.OK(f.client.GetVPC(f.ctx, 7))(t).Subnets[0].Label, "a")
	ft.OK(f.someoneCreates(fakecloud.Server, "web", `{"id": 8, "status": "migrating", "tags": ["demo"]}`))(t)
	ft.Equal(t, ft.OK(f.client.GetInstance(f.ctx, 8))(t).Status, linodego.InstanceMigrating)

	ft.Fails(t, ft.Err(f.someoneCreates(fakecloud.Network, "other", `{"id": 7}`)), "unused")
	ft.Fails(t, ft.Err(f.someoneCreates(fakecloud.Network, "net", "")), "Label must be unique")
	ft.Fails(t, ft.Err(f.someoneCreates(fakecloud.Network, "other", `{"regoin": "x"}`)), `unknown field "regoin"`)
	ft.Fails(t, f.Change(f.Only(fakecloud.Network).Ref, json.RawMessage(`{"subnets": []}`)), "works out")
}

func TestRetryAfterComesWithRepliesThatAskForNoWait(t *testing.T) {
	f := start(t)
	for path, status := range map[string]int{"/v4/vpcs": 200, "/v4/vpcs/1": 404, "/v4/vpcs?page=0": 400} {
		reply := f.send(http.MethodGet, path, "")
		ft.Equal(t, reply.Code, status)
		ft.Equal(t, reply.Header().Get("Retry-After"), "60")
	}
	f.Inject(fakecloud.Fault{Status: http.StatusServiceUnavailable})
	ft.Equal(t, f.send(http.MethodGet, "/v4/vpcs", "").Header().Get("Retry-After"), "")
}

func TestRegionsListWhatTheFakeAccepts(t *testing.T) {
	f := start(t)
	for _, r := range ft.OK(f.client.ListRegions(f.ctx, nil))(t) {
		ft.Contains(t, strings.Join(r.Capabilities, ","), "Vlans", "Disk Encryption", "Placement Group", "Backups")
		_, err := f.client.CreateVPC(f.ctx, linodego.VPCCreateOptions{Label: r.ID, Region: r.ID})
		ft.Equal(t, slices.Contains(r.Capabilities, "VPCs"), r.ID != "us-east")
		ft.Equal(t, err == nil, r.ID != "us-east")
	}
}

func TestCataloguesCanBeFiltered(t *testing.T) {
	f := start(t)
	where := func(filter string) *linodego.ListOptions { return linodego.NewListOptions(0, filter) }
	ft.Equal(t, len(ft.OK(f.client.ListImages(f.ctx, where(`{"is_public": true, "vendor": "Debian", "deprecated": false}`)))(t)), 2)
	ft.Equal(t, len(ft.OK(f.client.ListTypes(f.ctx, where(`{"class": "dedicated", "vcpus": {"+gte": 4}}`)))(t)), 2)
	ft.Equal(t, ft.OK(f.client.ListRegions(f.ctx, where(`{"country": "jp"}`)))(t)[0].ID, "jp-osa")
	ft.Fails(t, ft.Err(f.client.ListImages(f.ctx, where(`{"foo": "bar"}`))), "[400] [X-Filter] Cannot filter on foo")

	ft.Equal(t, len(ft.OK(f.client.ListImages(f.ctx, where(`{"is_public": false}`)))(t)), 0)
	ft.Contains(t, string(f.LastCall().Reply), `"page":0`, `"pages":0`)
}
