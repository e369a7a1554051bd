package firewall

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/linode/linodego/v2"
	"github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
)

func accept(label string, v4, v6 []string) v1alpha2.FirewallRule {
	return v1alpha2.FirewallRule{Action: "ACCEPT", Label: label, Protocol: "TCP", Addresses: v1alpha2.FirewallAddresses{IPv4: v4, IPv6: v6}}
}

func TestExpand(t *testing.T) {
	var many []string
	for i := range 256 {
		many = append(many, fmt.Sprintf("10.0.0.%d", i))
	}
	one := accept("web", []string{"10.0.0.1"}, nil)
	for name, test := range map[string]struct {
		inbound, outbound []v1alpha2.FirewallRule
		want              []string
		refusal           string
	}{
		"no rules": {},
		"bare addresses, host bits and repeats": {
			inbound: []v1alpha2.FirewallRule{accept("web", []string{"10.0.0.9/8", " 10.0.0.1", "10.0.0.1/32"}, []string{"2001:DB8::1"})},
			want:    []string{"ACCEPT-web 2 from 10.0.0.0/8", "ACCEPT-web 1 from 2001:db8::1/128"},
		},
		"too many addresses for one rule": {
			inbound: []v1alpha2.FirewallRule{accept("web", many, nil)},
			want:    []string{"ACCEPT-web 255 from 10.0.0.0/32", "ACCEPT-web 1 from 10.0.0.99/32"},
		},
		"a long label": {
			inbound: []v1alpha2.FirewallRule{accept(strings.Repeat("x", 40), []string{"10.0.0.1"}, nil)},
			want:    []string{"ACCEPT-" + strings.Repeat("x", 25) + " 1 from 10.0.0.1/32"},
		},
		"no addresses":     {inbound: []v1alpha2.FirewallRule{accept("web", nil, nil)}, refusal: `"web" has no addresses`},
		"the wrong family": {outbound: []v1alpha2.FirewallRule{accept("web", []string{"::1"}, nil)}, refusal: `"::1" is not an IPv4`},
		"not an address":   {inbound: []v1alpha2.FirewallRule{accept("web", nil, []string{"home"})}, refusal: `"home" is not an IPv6`},
		"both ways count": {
			inbound: slices.Repeat([]v1alpha2.FirewallRule{one}, 13), outbound: slices.Repeat([]v1alpha2.FirewallRule{one}, 13),
			refusal: "makes 26 rules",
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := gomega.NewWithT(t)
			rules, err := expand(&v1alpha2.LinodeFirewallSpec{InboundRules: test.inbound, OutboundRules: test.outbound})
			if test.refusal != "" {
				g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring(test.refusal)))
				return
			}
			g.Expect(err).NotTo(gomega.HaveOccurred())
			var got []string
			for _, r := range rules.Inbound {
				addresses := slices.Concat(r.Addresses.IPv4, r.Addresses.IPv6)
				got = append(got, fmt.Sprintf("%s %d from %s", r.Label, len(addresses), addresses[0]))
			}
			g.Expect(got).To(gomega.Equal(test.want))
		})
	}
}

func TestRulesCompareByTheNetworksTheyCover(t *testing.T) {
	network := rapid.Custom(func(t *rapid.T) string {
		ip := [4]byte(rapid.SliceOfN(rapid.Byte(), 4, 4).Draw(t, "ip"))
		return netip.PrefixFrom(netip.AddrFrom4(ip), rapid.IntRange(0, 31).Draw(t, "bits")).String()
	})
	rapid.Check(t, func(t *rapid.T) {
		expanded := func(addresses []string) linodego.FirewallRulesUpdateOptions {
			rules, err := expand(&v1alpha2.LinodeFirewallSpec{InboundRules: []v1alpha2.FirewallRule{accept("web", addresses, nil)}})
			if err != nil {
				t.Fatal(err)
			}
			return rules
		}
		addresses := rapid.SliceOfN(network, 1, 20).Draw(t, "addresses")
		stored := linodego.FirewallRules{Inbound: expanded(addresses).Inbound}
		if !sameRules(expanded(rapid.Permutation(addresses).Draw(t, "reordered")), stored) {
			t.Error("the order of addresses made a difference")
		}
		if sameRules(expanded(append(addresses, "192.0.2.1")), stored) {
			t.Error("another address made no difference")
		}
	})
}
