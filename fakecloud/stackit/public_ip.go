package stackit

import (
	"cmp"
	"reflect"

	"github.com/seatrial/seatrial/fakecloud"
)

type publicIP struct {
	ID string `json:"id"`
	IP string `json:"ip"`
	labelSet
	// NetworkInterface is nil while the address is not attached.
	NetworkInterface *string `json:"networkInterface"`
}

func (a *API) servePublicIPs(iaas fakecloud.Router) {
	const kind = fakecloud.PublicIP
	// A public IP has no name, so the one that someone gives it is kept here.
	names := map[string]string{}
	a.publicIPs = fakecloud.NewTable(a.vendor, kind, fakecloud.Behaviour[publicIP]{
		Summary: func(ip *fakecloud.Item[publicIP]) fakecloud.Summary {
			return fakecloud.Summary{Name: cmp.Or(names[ip.ID()], ip.Data.IP), Address: ip.Data.IP}
		},
		Derive: func(ip *fakecloud.Item[publicIP]) { ip.Data.ID = ip.ID() },
		Input:  reflect.TypeFor[publicIPDraft](),
		Make: func(d fakecloud.Draft) (*fakecloud.Item[publicIP], error) {
			ip, err := a.makePublicIP(d)
			if err == nil {
				names[ip.ID()] = d.Name
			}
			return ip, err
		},
		Removing: a.publicIPRemoving,
		Changed: func(ip *fakecloud.Item[publicIP], before publicIP) error {
			if ip.Data.nicID() == before.nicID() {
				return nil
			}
			return a.followInterface(ip)
		},
	})
	iaas.Handle("GET /public-ips", fakecloud.List, kind, list(a.publicIPs))
	iaas.Handle("POST /public-ips", fakecloud.Create, kind, a.createPublicIP)
	iaas.Handle("GET /public-ips/{id}", fakecloud.Get, kind, byID(a.publicIPs).Then(fakecloud.Show))
	iaas.Handle("DELETE /public-ips/{id}", fakecloud.Delete, kind, byID(a.publicIPs).Then(remove))
	iaas.Handle("PUT /servers/{id}/public-ips/{other}", fakecloud.Attach, kind, onServer(a, a.publicIPs, a.attachPublicIP))
	iaas.Handle("DELETE /servers/{id}/public-ips/{other}", fakecloud.Detach, kind, onServer(a, a.publicIPs, detachPublicIP))
}

func (ip publicIP) nicID() string {
	if ip.NetworkInterface == nil {
		return ""
	}
	return *ip.NetworkInterface
}

func (a *API) createPublicIP(r *fakecloud.Request) (fakecloud.Reply, error) {
	var ip publicIP
	if err := r.Decode(&ip); err != nil {
		return fakecloud.Reply{}, err
	}
	ip.ID, ip.IP = "", "" // read-only
	return created(a.addPublicIP(region(r), ip))
}

type publicIPDraft struct {
	publicIP
	placement
}

func (a *API) makePublicIP(d fakecloud.Draft) (*fakecloud.Item[publicIP], error) {
	req := publicIPDraft{placement: placement{DefaultRegion}}
	if err := cmp.Or(d.Decode(&req), checkRegion(req.Region), checkID(a.publicIPs, req.ID)); err != nil {
		return nil, err
	}
	if d.Parent != "" {
		s, err := a.servers.Pick(d.Parent)
		if err != nil {
			return nil, err
		}
		if err := needNIC(s); err != nil {
			return nil, err
		}
		req.NetworkInterface = new(s.Data.NICs[0].NICID)
	}
	return a.addPublicIP(req.Region, req.publicIP)
}

func (a *API) addPublicIP(region string, data publicIP) (*fakecloud.Item[publicIP], error) {
	if err := data.Labels.checkForIaaS(); err != nil {
		return nil, err
	}
	ip := a.storePublicIP(region, nil, data)
	return ip, a.followInterface(ip)
}

func (a *API) storePublicIP(region string, parent *fakecloud.Entry, data publicIP) *fakecloud.Item[publicIP] {
	ip := store(a, a.publicIPs, data.ID, parent, data)
	ip.Scope = region
	if ip.Data.IP == "" {
		ip.Data.IP = ip.LeasePublic()
	}
	ip.ClaimPublic(ip.Data.IP)
	return ip
}

// followInterface joins the address to the server that has its interface, and to no other.
func (a *API) followInterface(ip *fakecloud.Item[publicIP]) error {
	owners := a.servers.Where(func(s *fakecloud.Item[server]) bool {
		return s.Scope == ip.Scope && len(s.Data.NICs) > 0 && s.Data.NICs[0].NICID == ip.Data.nicID()
	})
	if len(owners) == 0 && ip.Data.NetworkInterface != nil {
		return notFound("network interface", ip.Data.nicID())
	}
	for _, s := range owners {
		if err := a.needNoPublicIP(s); err != nil {
			return err
		}
	}
	for _, s := range a.servers.JoinedTo(ip.Entry) {
		ip.Unjoin(s.Entry)
	}
	for _, s := range owners {
		ip.Join(s.Entry)
	}
	return nil
}

func (a *API) needNoPublicIP(s *fakecloud.Item[server]) error {
	if others := a.publicIPs.JoinedTo(s.Entry); len(others) > 0 {
		return conflict("server %s already has public IP %s", s.ID(), others[0].ID())
	}
	return nil
}

func (a *API) attachPublicIP(s *fakecloud.Item[server], ip *fakecloud.Item[publicIP]) (fakecloud.Reply, error) {
	if s.IsJoined(ip.Entry) {
		return accepted()
	}
	if err := cmp.Or(needNIC(s), needUnused(ip), a.needNoPublicIP(s)); err != nil {
		return fakecloud.Reply{}, err
	}
	s.Join(ip.Entry)
	ip.Data.NetworkInterface = new(s.Data.NICs[0].NICID)
	return accepted()
}

func needUnused(ip *fakecloud.Item[publicIP]) error {
	if ip.Data.NetworkInterface != nil {
		return conflict("public IP %s is already in use", ip.ID())
	}
	return nil
}

func detachPublicIP(s *fakecloud.Item[server], ip *fakecloud.Item[publicIP]) (fakecloud.Reply, error) {
	reply, err := unjoin(s, ip)
	if err == nil {
		ip.Data.NetworkInterface = nil
	}
	return reply, err
}

// releasePublicIPs leaves the addresses of a server or a load balancer behind, unattached.
func (a *API) releasePublicIPs(e *fakecloud.Entry) {
	for _, ip := range a.publicIPs.JoinedTo(e) {
		ip.Data.NetworkInterface = nil
	}
}
