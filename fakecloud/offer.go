package fakecloud

import (
	"fmt"
	"maps"
	"slices"
)

// CanOffer lets Cloud.Offer add to one of the vendor's catalogues. The function runs inside an
// operation, and reports whether the entry is new.
func (v *Vendor) CanOffer(kind Kind, add func(name string) bool) { v.offers[kind] = add }

// Offer adds an entry, such as an image, to a vendor's catalogue, and reports whether it is new.
func (c *Cloud) Offer(vendor string, kind Kind, name string) (added bool, err error) {
	v, err := c.vendor(vendor)
	if err != nil {
		return false, err
	}
	add, ok := v.offers[kind]
	if !ok {
		return false, fmt.Errorf("the %s cloud cannot offer another %s, only %q", vendor, kind, slices.Sorted(maps.Keys(v.offers)))
	}
	c.adjustments.Add(1)
	v.Do(func() { added = add(name) })
	return added, nil
}
