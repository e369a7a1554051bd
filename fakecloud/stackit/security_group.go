package stackit

import (
	"cmp"
	"reflect"

	"github.com/seatrial/seatrial/fakecloud"
)

type securityGroup struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	labelSet
	Stateful  bool   `json:"stateful"`
	Rules     []rule `json:"rules"`
	CreatedAt string `json:"createdAt"`
}

func (a *API) serveSecurityGroups(iaas fakecloud.Router) {
	const kind = fakecloud.SecurityGroup
	a.groups = fakecloud.NewTable(a.vendor, kind, fakecloud.Behaviour[securityGroup]{
		Summary: func(g *fakecloud.Item[securityGroup]) fakecloud.Summary { return fakecloud.Summary{Name: g.Data.Name} },
		Derive: func(g *fakecloud.Item[securityGroup]) {
			g.Data.ID, g.Data.Rules = g.ID(), fakecloud.Views(a.rules.ChildrenOf(g.Entry))
		},
		Input:    reflect.TypeFor[groupDraft](),
		Make:     a.makeGroup,
		Removing: a.removeRulesNaming,
	})
	iaas.Handle("GET /security-groups", fakecloud.List, kind, list(a.groups))
	iaas.Handle("POST /security-groups", fakecloud.Create, kind, a.createGroup)
	iaas.Handle("GET /security-groups/{id}", fakecloud.Get, kind, byID(a.groups).Then(fakecloud.Show))
	iaas.Handle("DELETE /security-groups/{id}", fakecloud.Delete, kind, byID(a.groups).Then(a.deleteGroup))
	iaas.Handle("PUT /servers/{id}/security-groups/{other}", fakecloud.Attach, kind, onServer(a, a.groups, attachGroup))
	iaas.Handle("DELETE /servers/{id}/security-groups/{other}", fakecloud.Detach, kind, onServer(a, a.groups, unjoin))
}

func (a *API) createGroup(r *fakecloud.Request) (fakecloud.Reply, error) {
	g := securityGroup{Stateful: true}
	if err := r.Decode(&g); err != nil {
		return fakecloud.Reply{}, err
	}
	g.ID = "" // read-only
	return created(a.addGroup(region(r), nil, g))
}

type groupDraft struct {
	securityGroup
	placement
}

func (a *API) makeGroup(d fakecloud.Draft) (*fakecloud.Item[securityGroup], error) {
	req := groupDraft{securityGroup{Name: d.Name, Stateful: true}, placement{DefaultRegion}}
	if err := cmp.Or(d.Decode(&req), checkRegion(req.Region), checkID(a.groups, req.ID)); err != nil {
		return nil, err
	}
	g, err := a.addGroup(req.Region, nil, req.securityGroup)
	for _, wanted := range req.Rules {
		if err == nil {
			_, err = a.addRule(g, wanted)
		}
	}
	return g, err
}

func (a *API) addGroup(region string, parent *fakecloud.Entry, data securityGroup) (*fakecloud.Item[securityGroup], error) {
	if err := cmp.Or(checkName("name", data.Name), checkDescription(data.Description), data.Labels.checkForIaaS()); err != nil {
		return nil, err
	}
	data.CreatedAt = a.now()
	g := store(a, a.groups, data.ID, parent, data)
	g.Scope = region
	for _, ethertype := range []string{ipv4, ipv6} {
		allowAll, err := a.addRule(g, rule{Direction: egress, Ethertype: ethertype})
		if err != nil {
			return nil, err
		}
		allowAll.MarkAsClouds()
	}
	return g, nil
}

func (a *API) deleteGroup(r *fakecloud.Request, g *fakecloud.Item[securityGroup]) (fakecloud.Reply, error) {
	if users := a.servers.JoinedTo(g.Entry); len(users) > 0 {
		return fakecloud.Reply{}, conflict("security group %s is in use by server %s", g.ID(), users[0].ID())
	}
	if lb := a.balancers.ParentOf(g.Entry); lb != nil {
		return fakecloud.Reply{}, conflict("security group %s is in use by load balancer %s", g.ID(), lb.Data.Name)
	}
	if rules := a.rulesNaming(g); len(rules) > 0 {
		return fakecloud.Reply{}, conflict("security group %s is in use by a rule of security group %s", g.ID(), rules[0].Data.SecurityGroupID)
	}
	return remove(r, g)
}

// rulesNaming returns the rules of other groups that have g as their remote group.
func (a *API) rulesNaming(g *fakecloud.Item[securityGroup]) []*fakecloud.Item[rule] {
	return a.rules.Where(func(r *fakecloud.Item[rule]) bool {
		return r.Data.RemoteSecurityGroupID == g.ID() && r.Data.SecurityGroupID != g.ID()
	})
}

func (a *API) removeRulesNaming(g *fakecloud.Item[securityGroup]) {
	for _, r := range a.rulesNaming(g) {
		r.Remove()
	}
}

func attachGroup(s *fakecloud.Item[server], g *fakecloud.Item[securityGroup]) (fakecloud.Reply, error) {
	if err := needNIC(s); err != nil {
		return fakecloud.Reply{}, err
	}
	s.Join(g.Entry)
	return accepted()
}
