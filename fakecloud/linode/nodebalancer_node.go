package linode

import (
	"cmp"
	"net/netip"
	"reflect"

	"github.com/seatrial/seatrial/fakecloud"
)

type nodeSpec struct {
	Label   string `json:"label"`
	Address string `json:"address"`
	Mode    string `json:"mode"`
	Weight  int    `json:"weight"`
	// SubnetID unset means that the address is a private one, outside any VPC.
	SubnetID *int `json:"subnet_id"`
}

// node is one backend of one port of a NodeBalancer.
type node struct {
	ID             int `json:"id"`
	ConfigID       int `json:"config_id"`
	NodeBalancerID int `json:"nodebalancer_id"`
	nodeSpec
	Status string `json:"status"`
	// VPCConfigID names the NodeBalancer's attachment to the node's subnet.
	VPCConfigID *int `json:"vpc_config_id"`
}

// onTheWire leaves out the subnet, which the API takes and never sends back.
func (n node) onTheWire() any {
	return struct {
		node
		SubnetID *int `json:"subnet_id,omitempty"`
	}{node: n}
}

// SetRefuseDuplicateNodes says whether one port of a NodeBalancer refuses a
// second node with the same address. By default it does not; what the real API
// does is not known.
func (a *API) SetRefuseDuplicateNodes(refuse bool) {
	a.vendor.Do(func() { a.refuseDuplicateNodes = refuse })
}

func (a *API) serveNodes(account fakecloud.Router) {
	const kind, path = fakecloud.LoadBalancerTarget, "/nodebalancers/{nb}/configs/{config}/nodes"
	a.nodes = fakecloud.NewTable(a.vendor, kind, fakecloud.Behaviour[node]{
		Summary: func(n *fakecloud.Item[node]) fakecloud.Summary {
			return fakecloud.Summary{Name: n.Data.Label, Address: n.Data.Address}
		},
		Input:  reflect.TypeFor[nodeSpec](),
		Derive: a.deriveNode,
		Make: func(d fakecloud.Draft) (*fakecloud.Item[node], error) {
			return draftIn(d, a.configs, nodeSpec{Label: d.Name, Address: "192.168.255.1:80"}, a.addNode)
		},
	})
	parent := a.configInPath()
	one := childByID(parent, a.nodes, "node")
	account.Handle("GET "+path, fakecloud.List, kind, listIn(parent, a.nodes))
	account.Handle("POST "+path, fakecloud.Create, kind, createIn(parent, noDefaults, a.addNode))
	account.Handle("GET "+path+"/{node}", fakecloud.Get, kind, one.Then(show))
	account.Handle("PUT "+path+"/{node}", fakecloud.Update, kind, one.Then(a.updateNode))
	account.Handle("DELETE "+path+"/{node}", fakecloud.Delete, kind, one.Then(remove))
}

func (a *API) deriveNode(n *fakecloud.Item[node]) {
	b := a.balancers.ParentOf(n.Parent())
	n.Data.ID, n.Data.ConfigID, n.Data.NodeBalancerID = idOf(n.Entry), idOf(n.Parent()), idOf(b.Entry)
	n.Data.VPCConfigID = nil
	if attachment := b.Data.attachmentTo(*cmp.Or(n.Data.SubnetID, new(0))); attachment != nil {
		n.Data.VPCConfigID = new(attachment.ID)
	}
}

// normaliseNode fills in the defaults and checks the result.
func (a *API) normaliseNode(self *fakecloud.Item[node], s *nodeSpec) error {
	s.Mode, s.Weight = cmp.Or(s.Mode, "accept"), cmp.Or(s.Weight, 50)
	if a.refuseDuplicateNodes {
		for _, other := range a.nodes.ChildrenOf(self.Parent()) {
			if other != self && other.Data.Address == s.Address {
				return invalid("address", "Address is already in use on this config")
			}
		}
	}
	return cmp.Or(nodeLabel.check(s.Label), a.checkBackend(a.balancers.ParentOf(self.Parent()).Data, s),
		oneOf("mode", s.Mode, "accept", "reject", "drain", "backup"), between("weight", s.Weight, 1, 255))
}

func (a *API) checkBackend(b nodeBalancer, s *nodeSpec) error {
	backend, err := netip.ParseAddrPort(s.Address)
	if err != nil || backend.Port() == 0 {
		return invalid("address", "Must be an IP address and a port, as in 192.168.128.2:80")
	}
	within := privateRange
	if s.SubnetID != nil {
		home := get(a.subnets, *s.SubnetID)
		if home == nil {
			return invalid("subnet_id", "Subnet not found")
		}
		if b.attachmentTo(*s.SubnetID) == nil {
			return invalid("subnet_id", "The NodeBalancer is not in this subnet")
		}
		within = home.Data.prefix()
	}
	if !within.Contains(backend.Addr()) {
		return invalid("address", "Must be a private IPv4 address in %s", within)
	}
	return nil
}

func (a *API) addNode(c *fakecloud.Item[balancerConfig], id int, spec nodeSpec) (*fakecloud.Item[node], error) {
	n, err := store(a, a.nodes, id, c.Entry, node{nodeSpec: spec, Status: "Unknown"})
	if err != nil {
		return nil, err
	}
	return n, a.normaliseNode(n, &n.Data.nodeSpec)
}

func (a *API) updateNode(r *fakecloud.Request, n *fakecloud.Item[node]) (fakecloud.Reply, error) {
	return answer(n, update(a, r, &n.Data.nodeSpec, nil, func(s *nodeSpec) error { return a.normaliseNode(n, s) }))
}
