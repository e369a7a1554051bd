package fakecloud

import (
	"encoding/binary"
	"net/netip"
)

var publicRanges = []netip.Prefix{netip.MustParsePrefix("203.0.113.0/24"), netip.MustParsePrefix("198.18.0.0/15")}

type poolKey struct {
	network Ref
	prefix  netip.Prefix
}

// pool hands out a prefix's addresses in rotation, so that a new resource does
// not get the address of the one it replaces.
type pool struct {
	size, next uint64
	taken      map[netip.Addr]bool
}

type lease struct {
	pool    *pool
	address netip.Addr
}

// Lease gives the resource an unused address of an IPv4 prefix, until it is
// removed. Networks keep equal prefixes apart; the zero Ref is the whole cloud.
// The first two addresses and the last are never given. It reports false if
// none is free.
func (e *Entry) Lease(network Ref, prefix netip.Prefix) (netip.Addr, bool) {
	if !prefix.IsValid() || !prefix.Addr().Is4() {
		return netip.Addr{}, false
	}
	p := e.inventory.pool(network, prefix)
	base := prefix.Masked().Addr().As4()
	for range p.size {
		offset := p.next
		p.next = (p.next + 1) % p.size
		var raw [4]byte
		binary.BigEndian.PutUint32(raw[:], binary.BigEndian.Uint32(base[:])+uint32(offset))
		if address := netip.AddrFrom4(raw); offset >= 2 && offset < p.size-1 && e.Claim(network, prefix, address) {
			return address, true
		}
	}
	return netip.Addr{}, false
}

// Claim is Lease for one chosen address. It reports false if that is taken or
// outside the prefix.
func (e *Entry) Claim(network Ref, prefix netip.Prefix, address netip.Addr) bool {
	if !address.Is4() || !prefix.Contains(address) {
		return false
	}
	p := e.inventory.pool(network, prefix)
	if p.taken[address] {
		return false
	}
	p.taken[address] = true
	e.leases = append(e.leases, lease{p, address})
	return true
}

// LeasePublic gives the resource a public IPv4 address, from ranges that the
// internet does not route. It is empty only once over 130,000 are in use.
func (e *Entry) LeasePublic() string {
	for _, prefix := range publicRanges {
		if address, ok := e.Lease(Ref{}, prefix); ok {
			return address.String()
		}
	}
	return ""
}

// ClaimPublic keeps LeasePublic from giving out an address that someone chose for the resource.
func (e *Entry) ClaimPublic(address string) {
	parsed, _ := netip.ParseAddr(address) // what is no address is in no range
	for _, prefix := range publicRanges {
		e.Claim(Ref{}, prefix, parsed)
	}
}

func (inv *inventory) pool(network Ref, prefix netip.Prefix) *pool {
	key := poolKey{network, prefix.Masked()}
	p, ok := inv.pools[key]
	if !ok {
		p = &pool{size: 1 << (32 - prefix.Bits()), taken: map[netip.Addr]bool{}}
		// Start above the low addresses, which people assign by hand.
		quarter := min(p.size, 256) / 4
		p.next = quarter + newStream(inv.config.Seed, key.prefix.String()).Uint64()%max(quarter, 1)
		inv.pools[key] = p
	}
	return p
}
