package fakecloud_test

import (
	"fmt"
	"net/netip"
	"testing"

	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/fakecloud"
)

func TestLeasesCoverAPrefixOnceAndComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bits := rapid.IntRange(25, 32).Draw(t, "bits")
		prefix := netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, 0, rapid.Byte().Draw(t, "base")}), bits)
		vendor := fakecloud.New(fakecloud.Options{Seed: rapid.Uint64().Draw(t, "seed")}).AddVendor("Acme")
		vms := fakecloud.NewTable(vendor, fakecloud.Server, fakecloud.Behaviour[vm]{
			Summary: func(*fakecloud.Item[vm]) fakecloud.Summary { return fakecloud.Summary{} },
		})
		vendor.Do(func() {
			for round := range 2 {
				it, leased := vms.Add(fmt.Sprint(round), nil, vm{}), map[netip.Addr]bool{}
				for address, ok := it.Lease(fakecloud.Ref{}, prefix); ok; address, ok = it.Lease(fakecloud.Ref{}, prefix) {
					if leased[address] || !prefix.Contains(address.Next()) || !prefix.Contains(address.Prev().Prev()) {
						t.Fatalf("leased %s twice, or from the edge of %s", address, prefix)
					}
					leased[address] = true
				}
				if want := max(0, 1<<(32-bits)-3); len(leased) != want {
					t.Fatalf("leased %d addresses of %s, want %d", len(leased), prefix, want)
				}
				it.Remove()
			}
		})
	})
}
