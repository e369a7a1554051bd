package linode

import (
	"cmp"
	"reflect"

	"github.com/seatrial/seatrial/fakecloud"
)

var firewallFilterKeys = []string{"id", "label", "tags", "created", "updated"}

type firewallSpec struct {
	Label  string       `json:"label"`
	Status string       `json:"status"`
	Tags   many[string] `json:"tags"`
}

func (s firewallSpec) label() string { return s.Label }

type firewall struct {
	ID int `json:"id"`
	firewallSpec
	Rules    firewallRules `json:"rules"`
	Entities many[entity]  `json:"entities"`
	stamps
}

type firewallRequest struct {
	Label   string   `json:"label"`
	Tags    []string `json:"tags"`
	Rules   ruleSet  `json:"rules"`
	Devices struct {
		Linodes       []int `json:"linodes"`
		NodeBalancers []int `json:"nodebalancers"`
	} `json:"devices"`
}

func (a *API) serveFirewalls(account fakecloud.Router) {
	const kind, path = fakecloud.Firewall, "/networking/firewalls"
	a.firewalls = fakecloud.NewTable(a.vendor, kind, fakecloud.Behaviour[firewall]{
		Summary: byLabel[firewall],
		Derive:  func(f *fakecloud.Item[firewall]) { f.Data.ID, f.Data.Entities = idOf(f.Entry), a.entities(f) },
		Input:   reflect.TypeFor[firewallRequest](),
		Make: func(d fakecloud.Draft) (*fakecloud.Item[firewall], error) {
			open := ruleSet{Inbound: []rule{}, InboundPolicy: accept, Outbound: []rule{}, OutboundPolicy: accept}
			return draft(d, firewallRequest{Label: d.Name, Rules: open}, a.addFirewall)
		},
	})
	one := a.firewallInPath()
	account.Handle("GET "+path, fakecloud.List, kind, list(a.firewalls, firewallFilterKeys...))
	account.Handle("POST "+path, fakecloud.Create, kind,
		create(noDefaults, a.addFirewall).Without("devices.linode_interfaces", "rules.inbound.ruleset", "rules.outbound.ruleset"))
	account.Handle("GET "+path+"/{firewall}", fakecloud.Get, kind, one.Then(show))
	account.Handle("PUT "+path+"/{firewall}", fakecloud.Update, kind, one.Then(a.updateFirewall))
	account.Handle("DELETE "+path+"/{firewall}", fakecloud.Delete, kind, one.Then(remove))
	account.Handle("GET "+path+"/{firewall}/rules", fakecloud.Get, kind, one.Then(getRules))
	account.Handle("PUT "+path+"/{firewall}/rules", fakecloud.Update, kind, one.Then(a.replaceRules).Without("inbound.ruleset", "outbound.ruleset"))
}

func (a *API) firewallInPath() fakecloud.Finder[firewall] { return byID(a.firewalls, "firewall") }

func (a *API) checkFirewall(self *fakecloud.Item[firewall], s *firewallSpec) error {
	return cmp.Or(firewallLabel.check(s.Label), checkUnique(a.firewalls, self, s.Label, "Cloud Firewalls"),
		oneOf("status", s.Status, "enabled", "disabled"), checkTags(s.Tags))
}

func (a *API) addFirewall(id int, req firewallRequest) (*fakecloud.Item[firewall], error) {
	data := firewall{firewallSpec: firewallSpec{req.Label, "enabled", req.Tags}, stamps: a.newStamps()}
	if err := cmp.Or(a.checkFirewall(nil, &data.firewallSpec), req.Rules.check()); err != nil {
		return nil, err
	}
	data.Rules.set(req.Rules)
	f, err := store(a, a.firewalls, id, nil, data)
	for _, id := range req.Devices.Linodes {
		if err == nil {
			err = a.addDevice(f, entity{ID: id, Type: linodeEntity})
		}
	}
	for _, id := range req.Devices.NodeBalancers {
		if err == nil {
			err = a.addDevice(f, entity{ID: id, Type: balancerEntity})
		}
	}
	return f, err
}

func (a *API) updateFirewall(r *fakecloud.Request, f *fakecloud.Item[firewall]) (fakecloud.Reply, error) {
	return answer(f, update(a, r, &f.Data.firewallSpec, &f.Data.stamps, func(s *firewallSpec) error { return a.checkFirewall(f, s) }))
}
