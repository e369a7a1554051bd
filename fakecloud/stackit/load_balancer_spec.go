package stackit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

const (
	maxLoadBalancerLabels = 64
	maxListeners          = 20
	maxPools              = 20
	maxTargets            = 250
)

var (
	lbNamePattern     = regexp.MustCompile(`^[0-9a-z](?:[0-9a-z-]{0,61}[0-9a-z])?$`)
	targetNamePattern = regexp.MustCompile(`^[0-9a-zA-Z](?:[0-9a-zA-Z-]{0,61}[0-9a-zA-Z])?$`)

	plans             = []string{"p10", "p50", "p250", "p750"}
	networkRoles      = []string{"ROLE_LISTENERS_AND_TARGETS", "ROLE_LISTENERS", "ROLE_TARGETS"}
	listenerProtocols = []string{"PROTOCOL_TCP", "PROTOCOL_UDP", "PROTOCOL_TCP_PROXY", "PROTOCOL_TLS_PASSTHROUGH"}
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
	ServerNameIndicators json.RawMessage `json:"serverNameIndicators,omitempty"`
	TCP                  json.RawMessage `json:"tcp,omitempty"`
	UDP                  json.RawMessage `json:"udp,omitempty"`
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
	case !slices.Contains(networkRoles, s.Networks[0].Role):
		return invalid("the role of a network must be one of %s", networkRoles)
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
	taken := map[string]bool{}
	for i := range s.Listeners {
		l := &s.Listeners[i]
		switch {
		case l.Port < 1 || l.Port > maxPort:
			return invalid("the port of a listener must be from 1 to %d", maxPort)
		case !slices.Contains(listenerProtocols, l.Protocol):
			return invalid("the protocol of a listener must be one of %s", listenerProtocols)
		case s.poolIndex(l.TargetPool) < 0:
			return invalid("listener %s names the unknown target pool %q", l.socket(), l.TargetPool)
		case taken[l.socket()]:
			return invalid("two listeners use %s", l.socket())
		}
		taken[l.socket()] = true
		l.Name = cmp.Or(l.DisplayName, l.socket())
	}
	return nil
}

func (s *lbSpec) poolIndex(name string) int {
	return slices.IndexFunc(s.TargetPools, func(p targetPool) bool { return p.Name == name })
}

// socket is what two listeners cannot share, such as "tcp-6443".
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
	return nil
}
