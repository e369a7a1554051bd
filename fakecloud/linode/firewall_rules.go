package linode

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
)

const (
	accept = "ACCEPT"
	drop   = "DROP"

	maxRules            = 25
	maxAddressesPerRule = 255
	maxPortPieces       = 15
)

var (
	protocolNames      = []string{"TCP", "UDP", "ICMP", "IPENCAP", "ALL"}
	protocolsWithPorts = []string{"TCP", "UDP", "6", "17"}
)

// ruleSet keeps a null list of rules null, as Linode does.
type ruleSet struct {
	Inbound        []rule `json:"inbound"`
	InboundPolicy  string `json:"inbound_policy"`
	Outbound       []rule `json:"outbound"`
	OutboundPolicy string `json:"outbound_policy"`
}

type firewallRules struct {
	ruleSet
	Version     int    `json:"version"`
	Fingerprint string `json:"fingerprint"`
}

type rule struct {
	Action      string `json:"action"`
	Label       string `json:"label,omitempty"`
	Description string `json:"description,omitempty"`
	Protocol    string `json:"protocol"`
	Ports       string `json:"ports,omitempty"`
	Addresses   struct {
		IPv4 []string `json:"ipv4,omitempty"`
		IPv6 []string `json:"ipv6,omitempty"`
	} `json:"addresses"`
}

// set replaces the rules, and reports whether they differ.
func (r *firewallRules) set(rules ruleSet) bool {
	doc := marshal(rules)
	if bytes.Equal(doc, marshal(r.ruleSet)) {
		return false
	}
	*r = firewallRules{rules, r.Version + 1, fmt.Sprintf("%08x", crc32.ChecksumIEEE(doc))}
	return true
}

func getRules(_ *fakecloud.Request, f *fakecloud.Item[firewall]) (fakecloud.Reply, error) {
	return ok(f.Data.Rules)
}

// replaceRules takes a missing or null list as no rules, and keeps a missing policy.
func (a *API) replaceRules(r *fakecloud.Request, f *fakecloud.Item[firewall]) (fakecloud.Reply, error) {
	rules := ruleSet{InboundPolicy: f.Data.Rules.InboundPolicy, OutboundPolicy: f.Data.Rules.OutboundPolicy}
	if err := r.Decode(&rules); err != nil {
		return fakecloud.Reply{}, err
	}
	if err := rules.check(); err != nil {
		return fakecloud.Reply{}, err
	}
	if f.Data.Rules.set(rules) {
		f.Data.Updated = a.now()
	}
	return ok(f.Data.Rules)
}

func (s ruleSet) check() error {
	rules := slices.Concat(s.Inbound, s.Outbound)
	if len(rules) > maxRules {
		return invalid("rules", "Too many rules submitted. Max allowed is %d", maxRules)
	}
	err := cmp.Or(oneOf("inbound_policy", s.InboundPolicy, accept, drop), oneOf("outbound_policy", s.OutboundPolicy, accept, drop))
	for _, r := range rules {
		err = cmp.Or(err, r.check())
	}
	return err
}

func (r rule) check() error {
	v4, v6 := r.Addresses.IPv4, r.Addresses.IPv6
	if n := len(v4) + len(v6); n < 1 || n > maxAddressesPerRule {
		return invalid("addresses", "A rule must have 1-%d addresses", maxAddressesPerRule)
	}
	for i, address := range slices.Concat(v4, v6) {
		if strings.HasPrefix(address, "pl:") {
			return fakecloud.Unmodelled("prefix lists, such as %s", address)
		}
		if prefix, err := netip.ParsePrefix(address); err != nil || prefix.Addr().Is4() != (i < len(v4)) {
			return invalid("addresses", "%s is not a network of its list's family, in IP/mask format", address)
		}
	}
	return cmp.Or(oneOf("action", r.Action, accept, drop), r.checkProtocol(),
		checkLength("label", cmp.Or(r.Label, "unset"), 3, 32), checkLength("description", r.Description, 0, 100), r.checkPorts())
}

func (r rule) checkProtocol() error {
	if _, err := strconv.ParseUint(r.Protocol, 10, 8); err != nil && !slices.Contains(protocolNames, r.Protocol) {
		return invalid("protocol", "Must be a number from 0 to 255, or one of %s", strings.Join(protocolNames, ", "))
	}
	return nil
}

// checkPorts takes lists such as "22-24, 80".
func (r rule) checkPorts() error {
	if r.Ports == "" {
		return nil
	}
	if !slices.Contains(protocolsWithPorts, r.Protocol) {
		return invalid("ports", "Ports are not allowed for %s", r.Protocol)
	}
	if strings.Count(r.Ports, ",")+strings.Count(r.Ports, "-") >= maxPortPieces {
		return invalid("ports", "Must have at most %d pieces, where a range counts as two", maxPortPieces)
	}
	for piece := range strings.SplitSeq(r.Ports, ",") {
		previous := 0
		for _, bound := range strings.SplitN(strings.TrimSpace(piece), "-", 2) {
			port, err := strconv.Atoi(bound)
			if err != nil || bound != strconv.Itoa(port) || port <= previous || port > maxPort {
				return invalid("ports", "Must be ports from 1 to %d, or rising ranges of them, joined by commas", maxPort)
			}
			previous = port
		}
	}
	return nil
}
