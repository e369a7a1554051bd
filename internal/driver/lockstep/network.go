package lockstep

import (
	"crypto/tls"
	"fmt"
	"net"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/driver/lockstep/child"
	"github.com/seatrial/seatrial/internal/driver/lockstep/traffic"
)

// network decides where each of the process's connections leads.
type network struct {
	*instance
	api *apiRoute
}

func (n *network) lookUp(host string) {
	if !n.operator.Cloud.HasHost(host) && !n.isInWorld(host) {
		n.Loop.Judge.Fail(cloud.StrayRequest(host))
	}
}

// destination serves the connections to one address.
type destination struct {
	address     string
	certificate func() (tls.Certificate, error)
	take        func(*traffic.Request)
}

func (n *network) dial(id uint32, address string) {
	if n.Workloads.IsProxy(address) {
		n.process.Accept(id, n.tunnel)
		return
	}
	to := n.find(address)
	if to == nil {
		n.process.Refuse(id)
		return
	}
	n.process.Accept(id, func(conn *child.Conn) { n.serve(conn, to) })
}

// tunnel plays the proxy that the kubeconfigs of a live world name, since the process cannot reach the real one.
func (n *network) tunnel(conn *child.Conn) {
	var to *destination
	isKnown := func(address string) bool {
		to = n.find(address)
		return to != nil
	}
	if traffic.OpenTunnel(conn, isKnown) {
		n.serve(conn, to)
	}
}

// find returns nil if nothing listens at an address. If that is outside the world, it also fails the scenario.
func (n *network) find(address string) *destination {
	host, _, _ := net.SplitHostPort(address) // An address that is not TCP's has no host.
	certificate := func() (tls.Certificate, error) { return traffic.Certificate(host) }
	switch {
	case address == apiAddress:
		return &destination{address, certificate, n.api.take}
	case n.cloud.serves(address, host):
		return &destination{address, certificate, n.cloud.take}
	case n.Workloads.Reachable(address):
		certificate = func() (tls.Certificate, error) { return n.Workloads.Certificate(address) }
		return &destination{address, certificate, func(r *traffic.Request) { n.workloads.take(address, r) }}
	case !n.Workloads.Has(address) && !n.isInWorld(host):
		n.Loop.Judge.Fail(cloud.StrayRequest(address))
	}
	return nil
}

func (n *network) serve(conn *child.Conn, to *destination) {
	if err := traffic.Serve(conn, to.certificate, to.take); err != nil && n.isAlive() {
		n.Loop.Judge.Fail(fmt.Errorf("the operator's connection to %s cannot be served: %w", to.address, err))
	}
}

// isInWorld reports whether a host is one at which the operator may find nothing listening:
// its own machine, an address that the fake cloud has given out, or a Cluster's endpoint.
func (n *network) isInWorld(host string) bool {
	isLocal := strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
	hasAddress := func(r fakecloud.Resource) bool { return r.Address == host }
	hasEndpoint := func(cluster *unstructured.Unstructured) bool {
		return strings.EqualFold(object.Text(cluster, "spec", "controlPlaneEndpoint", "host"), host)
	}
	return isLocal || host != "" && (slices.ContainsFunc(n.Cloud.Resources(), hasAddress) ||
		slices.ContainsFunc(n.APIServers.Home.Store.List(object.CoreKind("Cluster")), hasEndpoint))
}
