package fakecloud

import (
	"fmt"
	"maps"
	"slices"
)

// KeyPair is a kind of catalogue entry that no call is named after.
const KeyPair Kind = "key pair"

// CanOffer lets Cloud.Offer add to one of the vendor's catalogues. The function runs inside an
// operation, and reports whether the entry is new.
func (v *Vendor) CanOffer(kind Kind, add func(name string) bool) { v.offers[kind] = add }

// Offer adds an entry, such as an image, to a vendor's catalogue, and reports whether it is new.
func (c *Cloud) Offer(vendor string, kind Kind, name string) (added bool, err error) {
	err = c.operate(c.someone(nil), func() error {
		v, err := c.vendor(vendor)
		if err != nil {
			return err
		}
		add, ok := v.offers[kind]
		if !ok {
			return fmt.Errorf("the %s cloud cannot offer another %s, only %q", vendor, kind, slices.Sorted(maps.Keys(v.offers)))
		}
		added = add(name)
		return nil
	})
	return added, err
}
