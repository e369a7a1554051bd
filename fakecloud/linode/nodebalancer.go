package linode

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

type balancerSpec struct {
	Label              string       `json:"label"`
	Tags               many[string] `json:"tags"`
	ClientConnThrottle int          `json:"client_conn_throttle"`
	ClientUDPThrottle  int          `json:"client_udp_sess_throttle"`
}

func (s balancerSpec) label() string { return s.Label }

type balancerReply struct {
	ID int `json:"id"`
	balancerSpec
	Region   string `json:"region"`
	Type     string `json:"type"`
	Hostname string `json:"hostname"`
	// The addresses are nil only during a delay that a scenario has set.
	IPv4     *string `json:"ipv4"`
	IPv6     *string `json:"ipv6"`
	Transfer struct {
		In    *float64 `json:"in"`
		Out   *float64 `json:"out"`
		Total *float64 `json:"total"`
	} `json:"transfer"`
	stamps
}

type nodeBalancer struct {
	balancerReply
	VPCs many[balancerVPC] `json:"vpcs"`
}

func (b nodeBalancer) onTheWire() any { return b.balancerReply }

type balancerRequest struct {
	balancerSpec
	Region     string          `json:"region"`
	Type       string          `json:"type"`
	FirewallID int             `json:"firewall_id"`
	VPCs       []balancerVPC   `json:"vpcs"`
	Configs    []configRequest `json:"configs"`
}

func (a *API) serveNodeBalancers(account fakecloud.Router) {
	const kind = fakecloud.LoadBalancer
	a.balancers = fakecloud.NewTable(a.vendor, kind, fakecloud.Behaviour[nodeBalancer]{
		Summary: func(b *fakecloud.Item[nodeBalancer]) fakecloud.Summary {
			return fakecloud.Summary{Name: b.Data.Label, Address: *cmp.Or(b.Data.IPv4, new(""))}
		},
		Derive: func(b *fakecloud.Item[nodeBalancer]) { b.Data.ID = idOf(b.Entry) },
		Input:  reflect.TypeFor[balancerRequest](),
		Make: func(d fakecloud.Draft) (*fakecloud.Item[nodeBalancer], error) {
			b, err := draft(d, balancerRequest{balancerSpec: balancerSpec{Label: d.Name}, Region: DefaultRegion}, a.addBalancer)
			if err == nil && b.Data.IPv4 != nil {
				b.ClaimPublic(*b.Data.IPv4)
			}
			return b, err
		},
		Delays: map[fakecloud.Verb]time.Duration{fakecloud.Create: 0, fakecloud.Delete: 0},
	})
	one := a.balancerInPath()
	account.Handle("GET /nodebalancers", fakecloud.List, kind, list(a.balancers, "label", "tags", "region", "ipv4"))
	account.Handle("POST /nodebalancers", fakecloud.Create, kind,
		create(noDefaults, a.addBalancer).Without("ipv4", "backend_connectivity", "vpcs.ipv6_range"))
	account.Handle("GET /nodebalancers/{nb}", fakecloud.Get, kind, one.Then(show))
	account.Handle("PUT /nodebalancers/{nb}", fakecloud.Update, kind, one.Then(a.updateBalancer))
	account.Handle("DELETE /nodebalancers/{nb}", fakecloud.Delete, kind, one.Then(remove))
	account.Handle("GET /nodebalancers/{nb}/vpcs", fakecloud.Get, kind, one.Then(listBalancerVPCs))
	account.Handle("GET /nodebalancers/{nb}/vpcs/{attachment}", fakecloud.Get, kind, one.Then(getBalancerVPC))
}

func (a *API) balancerInPath() fakecloud.Finder[nodeBalancer] { return byID(a.balancers, "nb") }

func (a *API) checkBalancer(self *fakecloud.Item[nodeBalancer], s *balancerSpec) error {
	return cmp.Or(balancerLabel.check(s.Label), checkUnique(a.balancers, self, s.Label, "NodeBalancers"),
		checkTags(s.Tags), between("client_conn_throttle", s.ClientConnThrottle, 0, 20),
		between("client_udp_sess_throttle", s.ClientUDPThrottle, 0, 20))
}

func (a *API) addBalancer(id int, req balancerRequest) (*fakecloud.Item[nodeBalancer], error) {
	b, err := store(a, a.balancers, id, nil, nodeBalancer{balancerReply: balancerReply{
		balancerSpec: req.balancerSpec, Region: req.Region, Type: cmp.Or(req.Type, "common"), stamps: a.newStamps(),
	}})
	if err != nil {
		return nil, err
	}
	b.Data.Label = cmp.Or(req.Label, "balancer"+b.ID())
	if err := cmp.Or(a.checkRegion(req.Region), a.checkBalancer(b, &b.Data.balancerSpec), a.protect(b.Entry, req.FirewallID)); err != nil {
		return nil, err
	}
	for _, wanted := range req.VPCs {
		if err := a.joinBalancerToVPC(b, wanted); err != nil {
			return nil, err
		}
	}
	for _, config := range req.Configs {
		if _, err := a.addBalancerConfig(b, 0, config); err != nil {
			return nil, err
		}
	}
	b.After(b.Delay(fakecloud.Create), func() { giveBalancerAddresses(b) })
	return b, nil
}

func giveBalancerAddresses(b *fakecloud.Item[nodeBalancer]) {
	if b.Data.IPv4 != nil || b.IsDeleting() {
		return
	}
	id, address := idOf(b.Entry), b.LeasePublic()
	b.Data.IPv4, b.Data.IPv6 = &address, new(ipv6Address(ipv6Prefix(id), id))
	b.Data.Hostname = fmt.Sprintf("%s.ip.linodeusercontent.com", strings.ReplaceAll(address, ".", "-"))
}

func (a *API) updateBalancer(r *fakecloud.Request, b *fakecloud.Item[nodeBalancer]) (fakecloud.Reply, error) {
	return answer(b, update(a, r, &b.Data.balancerSpec, &b.Data.stamps, func(s *balancerSpec) error { return a.checkBalancer(b, s) }))
}
