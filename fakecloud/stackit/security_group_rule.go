package stackit

import (
	"cmp"
	"fmt"
	"net/netip"
	"reflect"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
)

const (
	ingress = "ingress"
	egress  = "egress"
	ipv4    = "IPv4"
	ipv6    = "IPv6"
	maxPort = 65535
)

type rule struct {
	ID                    string     `json:"id"`
	SecurityGroupID       string     `json:"securityGroupId"`
	Description           string     `json:"description,omitempty"`
	Direction             string     `json:"direction"`
	Ethertype             string     `json:"ethertype"`
	Protocol              protocol   `json:"protocol,omitzero"`
	PortRange             *portRange `json:"portRange,omitempty"`
	ICMPParameters        *icmp      `json:"icmpParameters,omitempty"`
	IPRange               string     `json:"ipRange,omitempty"`
	RemoteSecurityGroupID string     `json:"remoteSecurityGroupId,omitempty"`
	CreatedAt             string     `json:"createdAt"`
}

type portRange struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

type icmp struct {
	Code uint8 `json:"code"`
	Type uint8 `json:"type"`
}

func (a *API) serveRules(iaas fakecloud.Router) {
	const kind = fakecloud.SecurityGroupRule
	a.rules = fakecloud.NewTable(a.vendor, kind, fakecloud.Behaviour[rule]{
		Summary: func(r *fakecloud.Item[rule]) fakecloud.Summary {
			return fakecloud.Summary{Name: cmp.Or(r.Data.Description, r.Data.traffic()), Address: r.Data.peer()}
		},
		Derive: func(r *fakecloud.Item[rule]) {
			r.Data.ID, r.Data.SecurityGroupID = r.ID(), a.groups.ParentOf(r.Entry).ID()
		},
		Input: reflect.TypeFor[rule](),
		Make:  a.makeRule,
	})
	byPath := fakecloud.Finder[rule](a.findRule)
	iaas.Handle("GET /security-groups/{id}/rules", fakecloud.List, kind, byID(a.groups).Then(listRules))
	iaas.Handle("POST /security-groups/{id}/rules", fakecloud.Create, kind, byID(a.groups).Then(a.createRule))
	iaas.Handle("GET /security-groups/{id}/rules/{rule}", fakecloud.Get, kind, byPath.Then(fakecloud.Show))
	iaas.Handle("DELETE /security-groups/{id}/rules/{rule}", fakecloud.Delete, kind, byPath.Then(remove))
}

func (a *API) findRule(r *fakecloud.Request) (*fakecloud.Item[rule], error) {
	g, noGroup := byID(a.groups)(r)
	found, noRule := find(a.rules, region(r), r.PathValue("rule"))
	if err := cmp.Or(noGroup, noRule); err != nil {
		return nil, err
	}
	if a.groups.ParentOf(found.Entry) != g {
		return nil, notFound(fakecloud.SecurityGroupRule, found.ID())
	}
	return found, nil
}

func listRules(_ *fakecloud.Request, g *fakecloud.Item[securityGroup]) (fakecloud.Reply, error) {
	return items(g.View().Rules), nil
}

func (a *API) createRule(r *fakecloud.Request, g *fakecloud.Item[securityGroup]) (fakecloud.Reply, error) {
	var req struct {
		rule
		Protocol scalarProtocol `json:"protocol"`
	}
	if err := r.Decode(&req); err != nil {
		return fakecloud.Reply{}, err
	}
	var err error
	if req.rule.Protocol, err = req.Protocol.resolve(); err != nil {
		return fakecloud.Reply{}, err
	}
	return created(a.addRule(g, req.rule))
}

func (a *API) makeRule(d fakecloud.Draft) (*fakecloud.Item[rule], error) {
	wanted := rule{Description: d.Name, Direction: ingress}
	if err := d.Decode(&wanted); err != nil {
		return nil, err
	}
	g, err := a.groups.Pick(cmp.Or(d.Parent, wanted.SecurityGroupID))
	if err != nil {
		return nil, err
	}
	return a.addRule(g, wanted)
}

func (a *API) addRule(g *fakecloud.Item[securityGroup], data rule) (*fakecloud.Item[rule], error) {
	if err := data.normalise(); err != nil {
		return nil, err
	}
	if data.RemoteSecurityGroupID != "" {
		if _, err := find(a.groups, g.Scope, data.RemoteSecurityGroupID); err != nil {
			return nil, err
		}
	}
	for _, other := range a.rules.ChildrenOf(g.Entry) {
		if other.Data.traffic() == data.traffic() {
			return nil, conflict("security group rule already exists with ID %s", other.ID())
		}
	}
	data.CreatedAt = a.now()
	r := a.rules.Add(a.vendor.UUID("security group rule"), g.Entry, data)
	r.Scope = g.Scope
	return r, nil
}

// normalise checks a new rule, and clears the host bits of its range.
func (r *rule) normalise() error {
	r.Ethertype = cmp.Or(r.Ethertype, ipv4)
	switch ports := r.PortRange; {
	case r.Direction != ingress && r.Direction != egress:
		return invalid("direction must be ingress or egress, not %q", r.Direction)
	case r.Ethertype != ipv4 && r.Ethertype != ipv6:
		return invalid("ethertype must be IPv4 or IPv6, not %q", r.Ethertype)
	case ports != nil && (ports.Min < 0 || ports.Min > ports.Max || ports.Max > maxPort):
		return invalid("portRange must have 0 <= min <= max <= %d", maxPort)
	case ports != nil && r.Protocol == protocol{}:
		return invalid("portRange needs a protocol")
	case r.IPRange != "" && r.RemoteSecurityGroupID != "":
		return invalid("ipRange and remoteSecurityGroupId exclude each other")
	}
	if r.IPRange != "" {
		prefix, err := netip.ParsePrefix(r.IPRange)
		if err != nil || prefix.Addr().Is4() != (r.Ethertype == ipv4) {
			return invalid("ipRange %q is not a CIDR of ethertype %s", r.IPRange, r.Ethertype)
		}
		r.IPRange = prefix.Masked().String()
	}
	return checkDescription(r.Description)
}

// traffic says what the rule lets through, as in "ingress IPv4 tcp 22-22 198.51.100.0/24".
func (r rule) traffic() string {
	words := []string{r.Direction, r.Ethertype}
	if r.Protocol != (protocol{}) {
		words = append(words, cmp.Or(r.Protocol.Name, fmt.Sprint(r.Protocol.Number)))
	}
	if r.PortRange != nil {
		words = append(words, fmt.Sprintf("%d-%d", r.PortRange.Min, r.PortRange.Max))
	}
	if r.ICMPParameters != nil {
		words = append(words, fmt.Sprintf("%d/%d", r.ICMPParameters.Type, r.ICMPParameters.Code))
	}
	return strings.Join(append(words, cmp.Or(r.peer(), "anywhere")), " ")
}

func (r rule) peer() string { return cmp.Or(r.IPRange, r.RemoteSecurityGroupID) }
