package stackit

import (
	"net/netip"
	"reflect"

	"github.com/seatrial/seatrial/fakecloud"
)

const defaultPrefix = "10.0.0.0/24"

type network struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Status string `json:"status"`
	labelSet
	IPv4      *addressFamily `json:"ipv4,omitempty"`
	IPv6      *addressFamily `json:"ipv6,omitempty"`
	Routed    bool           `json:"routed"`
	CreatedAt string         `json:"createdAt"`
}

type addressFamily struct {
	Prefixes    []string `json:"prefixes"`
	Gateway     string   `json:"gateway,omitempty"`
	Nameservers []string `json:"nameservers,omitempty"`
}

// AddNetwork makes a network with one IPv4 prefix. It shows in every region.
func (a *API) AddNetwork(name, cidr string) (id string) {
	a.vendor.Do(func() { id = a.addNetwork(a.newNetwork(name, cidr)).ID() })
	return id
}

func (a *API) serveNetworks(iaas fakecloud.Router) {
	a.networks = fakecloud.NewTable(a.vendor, fakecloud.Network, fakecloud.Behaviour[network]{
		Summary: func(n *fakecloud.Item[network]) fakecloud.Summary { return fakecloud.Summary{Name: n.Data.Name} },
		Derive:  func(n *fakecloud.Item[network]) { n.Data.ID = n.ID() },
		Input:   reflect.TypeFor[network](),
		Make:    a.makeNetwork,
	})
	iaas.Handle("GET /networks", fakecloud.List, fakecloud.Network, list(a.networks))
	iaas.Handle("GET /networks/{id}", fakecloud.Get, fakecloud.Network, byID(a.networks).Then(fakecloud.Show))
}

func (a *API) newNetwork(name, cidr string) network {
	return network{Name: name, Status: "CREATED", IPv4: &addressFamily{Prefixes: []string{cidr}}, Routed: true, CreatedAt: a.now()}
}

func (a *API) makeNetwork(d fakecloud.Draft) (*fakecloud.Item[network], error) {
	n := a.newNetwork(d.Name, defaultPrefix)
	if err := d.Decode(&n); err != nil {
		return nil, err
	}
	if err := checkID(a.networks, n.ID); err != nil {
		return nil, err
	}
	if n.IPv4 != nil {
		for _, cidr := range n.IPv4.Prefixes {
			if prefix, err := netip.ParsePrefix(cidr); err != nil || !prefix.Addr().Is4() {
				return nil, invalid("%q is not an IPv4 prefix", cidr)
			}
		}
	}
	return a.addNetwork(n), nil
}

func (a *API) addNetwork(n network) *fakecloud.Item[network] {
	if prefixes := n.prefixes(); len(prefixes) > 0 && n.IPv4.Gateway == "" {
		n.IPv4.Gateway = prefixes[0].Masked().Addr().Next().String()
	}
	return store(a, a.networks, n.ID, nil, n)
}

// anyNetwork is for a resource that someone creates without naming a network.
func (a *API) anyNetwork() string {
	if all := a.networks.Where(nil); len(all) > 0 {
		return all[0].ID()
	}
	n := a.addNetwork(a.newNetwork("default", defaultPrefix))
	n.MarkAsClouds()
	return n.ID()
}

func (n network) prefixes() []netip.Prefix {
	if n.IPv4 == nil {
		return nil
	}
	var prefixes []netip.Prefix
	for _, cidr := range n.IPv4.Prefixes {
		if prefix, err := netip.ParsePrefix(cidr); err == nil {
			prefixes = append(prefixes, prefix)
		}
	}
	return prefixes
}

// leasePrivate gives a resource an address in the network it is joined to. The
// address is empty if the network is full or gone.
func (a *API) leasePrivate(e *fakecloud.Entry) (address string, in network) {
	for _, n := range a.networks.JoinedTo(e) {
		for _, prefix := range n.Data.prefixes() {
			if address, ok := e.Lease(n.Ref(), prefix); ok {
				return address.String(), n.View()
			}
		}
	}
	return "", network{}
}
