package stackit

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"

	"github.com/seatrial/seatrial/fakecloud"
)

// port holds what the two forms of a network interface share.
type port struct {
	NetworkID      string   `json:"networkId"`
	MAC            string   `json:"mac"`
	NICSecurity    bool     `json:"nicSecurity"`
	IPv4           string   `json:"ipv4,omitempty"`
	IPv6           string   `json:"ipv6,omitempty"`
	SecurityGroups []string `json:"securityGroups"`
}

// serverNIC is the form inside a server.
type serverNIC struct {
	NICID string `json:"nicId"`
	port
	NetworkName string `json:"networkName"`
	PublicIP    string `json:"publicIp,omitempty"`
}

// nic is the form of the /nics route.
type nic struct {
	ID string `json:"id"`
	port
	Device string `json:"device"`
	Status string `json:"status"`
}

// plugNIC gives a server its interface, unless it has one.
func (a *API) plugNIC(s *fakecloud.Item[server]) {
	if len(s.Data.NICs) > 0 {
		return
	}
	address, home := a.leasePrivate(s.Entry)
	if address == "" {
		s.Data.setStatus(serverError)
		s.Data.ErrorMessage = "No IP address is available on the network"
		return
	}
	mac := net.HardwareAddr(append([]byte{0xfa, 0x16, 0x3e}, a.vendor.Random("nic", 3)...))
	s.Data.NICs = []serverNIC{{
		NICID: a.vendor.UUID("nic"), NetworkName: home.Name,
		port: port{NetworkID: home.ID, MAC: mac.String(), NICSecurity: true, IPv4: address},
	}}
}

// plugNICAt is plugNIC with the addresses that someone chose.
func (a *API) plugNICAt(s *fakecloud.Item[server], wanted port) {
	a.plugNIC(s)
	if len(s.Data.NICs) == 0 {
		return
	}
	first := &s.Data.NICs[0]
	first.IPv4, first.IPv6 = cmp.Or(wanted.IPv4, first.IPv4), wanted.IPv6
	address, _ := netip.ParseAddr(first.IPv4) // what is no address is in no prefix
	for _, n := range a.networks.JoinedTo(s.Entry) {
		for _, prefix := range n.Data.prefixes() {
			s.Claim(n.Ref(), prefix, address)
		}
	}
}

func (a *API) deriveServer(s *fakecloud.Item[server]) {
	s.Data.ID = s.ID()
	if len(s.Data.NICs) == 0 {
		return
	}
	first := &s.Data.NICs[0]
	first.SecurityGroups, first.PublicIP = []string{}, ""
	for _, group := range a.groups.JoinedTo(s.Entry) {
		first.SecurityGroups = append(first.SecurityGroups, group.ID())
	}
	for _, ip := range a.publicIPs.JoinedTo(s.Entry) {
		first.PublicIP = ip.Data.IP
	}
}

func listNICs(_ *fakecloud.Request, s *fakecloud.Item[server]) (fakecloud.Reply, error) {
	status := "DOWN"
	if s.Data.PowerStatus == powerRunning {
		status = "ACTIVE"
	}
	nics := []nic{}
	for _, n := range s.View().NICs {
		nics = append(nics, nic{ID: n.NICID, port: n.port, Device: s.ID(), Status: status})
	}
	return items(nics), nil
}

func needNIC(s *fakecloud.Item[server]) error {
	if len(s.Data.NICs) == 0 {
		return fakecloud.Errorf(http.StatusNotFound, "no port found for device %s", s.ID())
	}
	return nil
}

// onServer makes a handler of one that joins or parts the server {id} and the
// resource {other}.
func onServer[T any](a *API, t *fakecloud.Table[T], handle func(*fakecloud.Item[server], *fakecloud.Item[T]) (fakecloud.Reply, error)) fakecloud.Handler {
	return byID(a.servers).Then(func(r *fakecloud.Request, s *fakecloud.Item[server]) (fakecloud.Reply, error) {
		other, err := find(t, region(r), r.PathValue("other"))
		if err != nil {
			return fakecloud.Reply{}, err
		}
		return handle(s, other)
	})
}

func unjoin[T any](s *fakecloud.Item[server], other *fakecloud.Item[T]) (fakecloud.Reply, error) {
	if !s.IsJoined(other.Entry) {
		return fakecloud.Reply{}, fakecloud.Errorf(http.StatusNotFound, "%s %s is not attached to server %s", other.Ref().Kind, other.ID(), s.ID())
	}
	s.Unjoin(other.Entry)
	return noContent()
}
