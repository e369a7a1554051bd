package stackit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	maxLoadBalancerLabels = 64
	maxListeners          = 20
	maxPools              = 20
	maxTargets            = 250

	// networkRole is the only one of the API's roles that STACKIT supports.
	networkRole    = "ROLE_LISTENERS_AND_TARGETS"
	tlsPassthrough = "PROTOCOL_TLS_PASSTHROUGH"
)

var (
	lbNamePattern     = regexp.MustCompile(`^[0-9a-z](?:[0-9a-z-]{0,61}[0-9a-z])?$`)
	targetNamePattern = regexp.MustCompile(`^[0-9a-zA-Z](?:[0-9a-zA-Z-]{0,61}[0-9a-zA-Z])?$`)

	plans             = []string{"p10", "p50", "p250", "p750"}
	listenerProtocols = []string{"PROTOCOL_TCP", "PROTOCOL_UDP", "PROTOCOL_TCP_PROXY", tlsPassthrough}
)

// lbSpec holds the fields of a load balancer that a caller may write.
type lbSpec struct {
	Name string `json:"name"`
	labelSet
	ExternalAddress      string       `json:"externalAddress,omitempty"`
	PlanID               string       `json:"planId"`
	Options              lbOptions    `json:"options"`
	Networks             []lbNetwork  `json:"networks"`
	Listeners            []listener   `json:"listeners,omitempty"`
	TargetPools          []targetPool `json:"targetPools,omitempty"`
	NoTargetGroupAssigns bool         `json:"disableTargetSecurityGroupAssignment"`
	Version              string       `json:"version"`
}

type lbOptions struct {
	EphemeralAddress   bool            `json:"ephemeralAddress"`
	PrivateNetworkOnly bool            `json:"privateNetworkOnly"`
	AccessControl      json.RawMessage `json:"accessControl,omitempty"`
	Observability      json.RawMessage `json:"observability,omitempty"`
}

type lbNetwork struct {
	NetworkID string `json:"networkId"`
	Role      string `json:"role"`
}

type listener struct {
	Name                 string          `json:"name,omitempty"`
	DisplayName          string          `json:"displayName,omitempty"`
	Port                 int             `json:"port"`
	Protocol             string          `json:"protocol"`
	TargetPool           string          `json:"targetPool"`
	ServerNameIndicators []serverName    `json:"serverNameIndicators,omitempty"`
	TCP                  json.RawMessage `json:"tcp,omitempty"`
	UDP                  json.RawMessage `json:"udp,omitempty"`
}

type serverName struct {
	Name string `json:"name"`
}

type targetPool struct {
	Name               string          `json:"name"`
	TargetPort         int             `json:"targetPort"`
	Targets            []target        `json:"targets,omitempty"`
	ActiveHealthCheck  json.RawMessage `json:"activeHealthCheck,omitempty"`
	SessionPersistence json.RawMessage `json:"sessionPersistence,omitempty"`
}

type target struct {
	DisplayName string `json:"displayName"`
	IP          string `json:"ip"`
}

// normalise checks a spec and fills in its defaults.
func (s *lbSpec) normalise() error { return cmp.Or(s.normaliseIdentity(), s.normaliseRouting()) }

func (s *lbSpec) normaliseIdentity() error {
	s.PlanID = cmp.Or(s.PlanID, plans[0])
	switch {
	case !lbNamePattern.MatchString(s.Name):
		return invalid("name %q must match %s", s.Name, lbNamePattern)
	case !slices.Contains(plans, s.PlanID):
		return invalid("planId must be one of %s", plans)
	case len(s.Networks) != 1:
		return invalid("networks must have exactly 1 item")
	case s.Networks[0].Role != networkRole:
		return invalid("the role of a network must be %s", networkRole)
	}
	return s.Labels.checkForLoadBalancer()
}

func (s *lbSpec) normaliseRouting() error {
	switch {
	case len(s.Listeners) == 0 || len(s.Listeners) > maxListeners:
		return invalid("listeners must have 1 to %d items", maxListeners)
	case len(s.TargetPools) == 0 || len(s.TargetPools) > maxPools:
		return invalid("targetPools must have 1 to %d items", maxPools)
	}
	for i, pool := range s.TargetPools {
		if err := pool.check(); err != nil {
			return err
		}
		if s.poolIndex(pool.Name) != i {
			return invalid("target pool %s is listed twice", pool.Name)
		}
	}
	return s.normaliseListeners()
}

func (s *lbSpec) normaliseListeners() error {
	for i := range s.Listeners {
		l := &s.Listeners[i]
		switch {
		case l.Port < 1 || l.Port > maxPort:
			return invalid("the port of a listener must be from 1 to %d", maxPort)
		case !slices.Contains(listenerProtocols, l.Protocol):
			return invalid("the protocol of a listener must be one of %s", listenerProtocols)
		case s.poolIndex(l.TargetPool) < 0:
			return invalid("listener %s names the unknown target pool %q", l.socket(), l.TargetPool)
		case slices.ContainsFunc(s.Listeners[:i], l.clashesWith):
			return invalid("two listeners use %s", l.socket())
		}
		if err := cmp.Or(checkIdleTimeout(l.TCP, time.Hour), checkIdleTimeout(l.UDP, 2*time.Minute)); err != nil {
			return err
		}
		l.Name = cmp.Or(l.DisplayName, l.socket())
	}
	return nil
}

func (s *lbSpec) poolIndex(name string) int {
	return slices.IndexFunc(s.TargetPools, func(p targetPool) bool { return p.Name == name })
}

// clashesWith allows only TLS passthrough listeners on one socket, and then
// only if the server's name tells them apart. One of them may have no name, as the default.
func (l listener) clashesWith(other listener) bool {
	if l.socket() != other.socket() {
		return false
	}
	names, others := l.ServerNameIndicators, other.ServerNameIndicators
	return l.Protocol != tlsPassthrough || other.Protocol != tlsPassthrough || len(names)+len(others) == 0 ||
		slices.ContainsFunc(names, func(name serverName) bool { return slices.Contains(others, name) })
}

// identity tells a listener from the others of its load balancer.
func (l listener) identity() string {
	if l.Protocol != tlsPassthrough || len(l.ServerNameIndicators) == 0 {
		return l.socket()
	}
	return fmt.Sprint(l.socket(), l.ServerNameIndicators)
}

// socket is the transport and the port, such as "tcp-6443".
func (l listener) socket() string {
	if strings.HasSuffix(l.Protocol, "UDP") {
		return fmt.Sprintf("udp-%d", l.Port)
	}
	return fmt.Sprintf("tcp-%d", l.Port)
}

func (p targetPool) check() error {
	switch {
	case !lbNamePattern.MatchString(p.Name):
		return invalid("target pool name %q must match %s", p.Name, lbNamePattern)
	case p.TargetPort < 1 || p.TargetPort > maxPort:
		return invalid("targetPort must be from 1 to %d", maxPort)
	case len(p.Targets) == 0 || len(p.Targets) > maxTargets:
		return invalid("target pool %s must have 1 to %d targets", p.Name, maxTargets)
	}
	taken := map[netip.Addr]bool{}
	for _, t := range p.Targets {
		ip, err := netip.ParseAddr(t.IP)
		switch {
		case !targetNamePattern.MatchString(t.DisplayName):
			return invalid("target displayName %q must match %s", t.DisplayName, targetNamePattern)
		case err != nil:
			return invalid("target ip %q is not an IP address", t.IP)
		case taken[ip]:
			return invalid("target ip %s is not unique in target pool %s", t.IP, p.Name)
		}
		taken[ip] = true
	}
	return checkHealthCheck(p.ActiveHealthCheck)
}
