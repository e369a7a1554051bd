package linode

import (
	"fmt"
	"net"
	"net/netip"
)

// privateRange holds the private addresses of every account, outside any VPC.
var privateRange = netip.MustParsePrefix("192.168.128.0/17")

// ipv6Prefix returns a /48 of the documentation range that follows from an ID.
func ipv6Prefix(id int) string { return fmt.Sprintf("2001:db8:%x", uint16(id)|0x8000) }

func ipv6Address(prefix string, id int) string {
	return netip.MustParseAddr(fmt.Sprintf("%s::f03c:91ff:%x:%x", prefix, uint16(id>>16), uint16(id))).String()
}

func gateway(p netip.Prefix) string { return p.Masked().Addr().Next().String() }

func subnetMask(p netip.Prefix) string {
	return net.IP(net.CIDRMask(p.Bits(), p.Addr().BitLen())).String()
}

// covers reports whether inner lies wholly within outer.
func covers(outer, inner netip.Prefix) bool {
	return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
}
