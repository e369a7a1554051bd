package stackit

import (
	"cmp"
	"fmt"
	"net/netip"

	"github.com/seatrial/seatrial/fakecloud"
)

// SetAddressBeforeReady says whether a load balancer shows its public address
// half-way through its creation. By default it comes with STATUS_READY; the
// real order is not documented.
func (a *API) SetAddressBeforeReady(early bool) {
	a.vendor.Do(func() { a.addressBeforeReady = early })
}

func (a *API) createLoadBalancer(r *fakecloud.Request) (fakecloud.Reply, error) {
	var spec lbSpec
	if err := cmp.Or(r.Decode(&spec), spec.normalise(), spec.checkNew()); err != nil {
		return fakecloud.Reply{}, err
	}
	b, err := a.addLoadBalancer(loadBalancer{lbSpec: spec, Region: region(r)})
	if err != nil {
		return fakecloud.Reply{}, err
	}
	// The API does not look for the address. The load balancer fails later if it cannot have it.
	var problems []lbProblem
	if spec.ExternalAddress != "" && !a.takePublicIP(b) {
		problems = []lbProblem{{"TYPE_FIP_NOT_CONFIGURED", fmt.Sprintf("Floating IP %q could not be found", spec.ExternalAddress)}}
	}
	a.provision(b, problems)
	return fakecloud.Show(r, b)
}

// takePublicIP reports whether the load balancer's external address is an unused public IP of the project.
func (a *API) takePublicIP(b *fakecloud.Item[loadBalancer]) bool {
	found := a.publicIPs.Where(func(ip *fakecloud.Item[publicIP]) bool {
		return ip.Scope == b.Scope && ip.Data.IP == b.Data.ExternalAddress && ip.Data.NetworkInterface == nil
	})
	if len(found) == 0 {
		return false
	}
	b.Join(found[0].Entry)
	found[0].Data.NetworkInterface = new(a.vendor.UUID("nic"))
	return true
}

// publicIPRemoving fails the load balancer that was given the address.
func (a *API) publicIPRemoving(ip *fakecloud.Item[publicIP]) {
	for _, b := range a.balancers.JoinedTo(ip.Entry) {
		if !b.IsDeleting() {
			b.Data.Status = lbError
			b.Data.Errors = []lbProblem{{"TYPE_FIP_NOT_FOUND", fmt.Sprintf("Floating IP %q was deleted", ip.Data.IP)}}
		}
	}
}

func (s *lbSpec) checkNew() error {
	ways := 0
	for _, chosen := range []bool{s.ExternalAddress != "", s.Options.EphemeralAddress, s.Options.PrivateNetworkOnly} {
		if chosen {
			ways++
		}
	}
	if ways != 1 {
		return invalid("exactly one of externalAddress, options.ephemeralAddress and options.privateNetworkOnly is required")
	}
	if _, err := netip.ParseAddr(s.ExternalAddress); err != nil && s.ExternalAddress != "" {
		return invalid("externalAddress %q is not an IP address", s.ExternalAddress)
	}
	if s.Version != "" {
		return invalid("version must be empty on create")
	}
	return nil
}

func (a *API) makeLoadBalancer(d fakecloud.Draft) (*fakecloud.Item[loadBalancer], error) {
	data := loadBalancer{lbSpec: lbSpec{Name: d.Name}, Region: DefaultRegion}
	if err := cmp.Or(d.Decode(&data), checkRegion(data.Region)); err != nil {
		return nil, err
	}
	if data.ExternalAddress == "" && !data.Options.PrivateNetworkOnly {
		data.Options.EphemeralAddress = true
	}
	if data.Networks == nil {
		data.Networks = []lbNetwork{{NetworkID: a.anyNetwork(), Role: networkRole}}
	}
	// Default listeners and targets would be counted with the operator's, so there are none.
	if data.Listeners != nil || data.TargetPools != nil {
		if data.Listeners == nil && len(data.TargetPools) > 0 {
			pool := data.TargetPools[0]
			data.Listeners = []listener{{Port: pool.TargetPort, Protocol: listenerProtocols[0], TargetPool: pool.Name}}
		}
		if err := data.normaliseRouting(); err != nil {
			return nil, err
		}
	}
	if err := data.normaliseIdentity(); err != nil {
		return nil, err
	}
	b, err := a.addLoadBalancer(data)
	if err == nil {
		a.provision(b, nil)
		b.Data.Status = cmp.Or(data.Status, b.Data.Status)
		b.ClaimPublic(data.ExternalAddress)
	}
	return b, err
}

func (a *API) addLoadBalancer(data loadBalancer) (*fakecloud.Item[loadBalancer], error) {
	id := loadBalancerID(data.Region, data.Name)
	if a.balancers.Get(id) != nil {
		return nil, conflict("load balancer %s already exists", data.Name)
	}
	home, err := find(a.networks, data.Region, data.Networks[0].NetworkID)
	if err != nil {
		return nil, invalid("%v", err) // the route has no 404
	}
	if err := cmp.Or(a.balancers.NeedRoom(1), a.needRoomFor(data.lbSpec, lbSpec{})); err != nil {
		return nil, err
	}
	data.Status = lbPending
	b := a.balancers.Add(id, nil, data)
	b.Scope = data.Region
	b.Join(home.Entry)
	a.specChanged(b)
	if err := a.addOwnGroups(b); err != nil {
		return nil, err
	}
	a.balancersDisabled = false
	return b, nil
}

func (a *API) addOwnGroups(b *fakecloud.Item[loadBalancer]) error {
	refs := map[string]groupRef{}
	for _, role := range []string{"backend", "backend-port", "frontend-port"} {
		g, err := a.addGroup(b.Scope, b.Entry, securityGroup{Name: "loadbalancer/" + b.Data.Name + "/" + role, Stateful: true})
		if err != nil {
			return err
		}
		g.MarkAsClouds()
		refs[role] = groupRef{ID: g.ID(), Name: g.Data.Name}
	}
	b.Data.TargetGroup, b.Data.OwnGroup = refs["backend"], refs["backend-port"]
	return nil
}

// provision takes a new load balancer through its stages, each only if it is still pending.
// With any problems, it ends in its error status.
func (a *API) provision(b *fakecloud.Item[loadBalancer], problems []lbProblem) {
	delay := b.Delay(fakecloud.Create)
	b.After(fakecloud.Fraction(delay, 2), func() {
		if b.Data.Status == lbPending {
			a.giveAddresses(b, a.addressBeforeReady)
		}
	})
	b.After(delay, func() {
		switch {
		case b.Data.Status != lbPending:
		case len(problems) > 0:
			b.Data.Status, b.Data.Errors = lbError, problems
		default:
			b.Data.Status = lbReady
			a.giveAddresses(b, true)
		}
	})
}

func (a *API) giveAddresses(b *fakecloud.Item[loadBalancer], publicToo bool) {
	if b.Data.PrivateAddress == "" {
		if b.Data.PrivateAddress, _ = a.leasePrivate(b.Entry); b.Data.PrivateAddress == "" {
			b.Data.Status = lbError
			b.Data.Errors = []lbProblem{{"TYPE_IP_EXHAUSTED", "No IP address is available on the network"}}
			return
		}
	}
	if publicToo && b.Data.Options.EphemeralAddress && b.Data.ExternalAddress == "" {
		ip := a.storePublicIP(b.Scope, b.Entry, publicIP{NetworkInterface: new(a.vendor.UUID("nic"))})
		ip.MarkAsClouds()
		b.Data.ExternalAddress = ip.Data.IP
	}
}
