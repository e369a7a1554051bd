package firewall

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
)

// Linode's limits.
const (
	maxRules     = 25
	maxAddresses = 255
	maxRuleLabel = 32
)

// rule is an inbound or an outbound rule; the SDK's two types convert to each other.
type rule = linodego.FirewallRuleInbound

// expand turns a spec into Linode's rules: one for each address family, and more where the addresses do not fit.
func expand(spec *v1alpha2.LinodeFirewallSpec) (linodego.FirewallRulesUpdateOptions, error) {
	rules := linodego.FirewallRulesUpdateOptions{
		InboundPolicy:  string(spec.InboundPolicy),
		OutboundPolicy: string(spec.OutboundPolicy),
		Outbound:       []linodego.FirewallRuleOutbound{},
	}
	var err error
	if rules.Inbound, err = expandAll(spec.InboundRules); err != nil {
		return rules, err
	}
	outbound, err := expandAll(spec.OutboundRules)
	if err != nil {
		return rules, err
	}
	for _, r := range outbound {
		rules.Outbound = append(rules.Outbound, linodego.FirewallRuleOutbound(r))
	}
	if n := len(rules.Inbound) + len(rules.Outbound); n > maxRules {
		return rules, fmt.Errorf("the spec makes %d rules and Linode takes %d; IPv4 and IPv6 count apart, as does each %d addresses", n, maxRules, maxAddresses)
	}
	return rules, nil
}

func expandAll(specs []v1alpha2.FirewallRule) ([]rule, error) {
	rules := []rule{}
	for _, spec := range specs {
		v4, err := networks(spec.Addresses.IPv4, 4)
		if err != nil {
			return nil, fmt.Errorf("the rule %q: %w", spec.Label, err)
		}
		v6, err := networks(spec.Addresses.IPv6, 6)
		if err != nil {
			return nil, fmt.Errorf("the rule %q: %w", spec.Label, err)
		}
		if len(v4)+len(v6) == 0 {
			return nil, fmt.Errorf("the rule %q has no addresses; 0.0.0.0/0 and ::/0 mean all", spec.Label)
		}
		r := rule{
			Action:      string(spec.Action),
			Label:       fmt.Sprintf("%.*s", maxRuleLabel, string(spec.Action)+"-"+spec.Label),
			Description: spec.Description,
			Ports:       spec.Ports,
			Protocol:    linodego.NetworkProtocol(spec.Protocol),
		}
		for some := range slices.Chunk(v4, maxAddresses) {
			r.Addresses = linodego.NetworkAddresses{IPv4: some}
			rules = append(rules, r)
		}
		for some := range slices.Chunk(v6, maxAddresses) {
			r.Addresses = linodego.NetworkAddresses{IPv6: some}
			rules = append(rules, r)
		}
	}
	return rules, nil
}

// networks returns the addresses as canonical CIDRs, sorted and each once, so that they compare equal on the next pass.
func networks(addresses []string, version int) ([]string, error) {
	var cidrs []string
	for _, text := range addresses {
		text = strings.TrimSpace(text)
		prefix, err := netip.ParsePrefix(text)
		if address, notBare := netip.ParseAddr(text); notBare == nil {
			prefix, err = address.Prefix(address.BitLen())
		}
		if err != nil || prefix.Addr().Is4() != (version == 4) {
			return nil, fmt.Errorf("%q is not an IPv%d address or CIDR", text, version)
		}
		cidrs = append(cidrs, prefix.Masked().String())
	}
	slices.Sort(cidrs)
	return slices.Compact(cidrs), nil
}

func sameRules(want linodego.FirewallRulesUpdateOptions, have linodego.FirewallRules) bool {
	return want.InboundPolicy == have.InboundPolicy && want.OutboundPolicy == have.OutboundPolicy &&
		slices.EqualFunc(want.Inbound, have.Inbound, sameRule) &&
		slices.EqualFunc(want.Outbound, have.Outbound, func(a, b linodego.FirewallRuleOutbound) bool { return sameRule(rule(a), rule(b)) })
}

func sameRule(a, b rule) bool {
	sameSet := func(x, y []string) bool {
		return slices.Equal(slices.Sorted(slices.Values(x)), slices.Sorted(slices.Values(y)))
	}
	return a.Action == b.Action && a.Label == b.Label && a.Description == b.Description && a.Protocol == b.Protocol &&
		strings.ReplaceAll(a.Ports, " ", "") == strings.ReplaceAll(b.Ports, " ", "") &&
		sameSet(a.Addresses.IPv4, b.Addresses.IPv4) && sameSet(a.Addresses.IPv6, b.Addresses.IPv6)
}
