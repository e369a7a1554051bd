package fakecloud

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Inject adds a fault.
func (c *Cloud) Inject(f Fault) {
	c.adjustments.Add(1)
	c.front.inject(f)
}

// SetRateLimit allows that many calls in each window, over all vendors, until
// Recover. The rest get 429 with Retry-After, or what Service.OverLimit makes of it.
// Calls about credentials are not counted. The setting has applied once a window's calls have been used up.
func (c *Cloud) SetRateLimit(calls int, per time.Duration) *Setting {
	c.adjustments.Add(1)
	return c.front.setRateLimit(calls, per)
}

// SetPageSize caps the pages of every route that pages, until Recover. Zero restores
// the vendors' own sizes. The setting has applied once a page has been filled.
func (c *Cloud) SetPageSize(size int) *Setting {
	c.adjustments.Add(1)
	return c.front.setPageSize(size)
}

// SetQuota refuses calls that would bring the resources of a kind, over all
// vendors, above n, until Recover. Those being deleted count; the cloud's own do not.
// The setting has applied once it has refused a call, or a caller has been told that it is used up.
func (c *Cloud) SetQuota(kind Kind, n int) *Setting {
	c.adjustments.Add(1)
	return c.inventory.setQuota(kind, n)
}

// Hide makes gets and lists miss each resource of a kind that is created from
// now on, for its first d, until Recover. Writes find it, and the inventory
// shows it. The match sees the creating caller, with no lock held; nil means all.
// The setting has applied once a resource has been hidden.
func (c *Cloud) Hide(kind Kind, match func(Caller) bool, d time.Duration) *Setting {
	c.adjustments.Add(1)
	return c.inventory.hide(kind, match, d)
}

// SetDelay sets how long operations begun from now on take, on every vendor. It refuses one that is
// always instant, since the delay would do nothing.
func (c *Cloud) SetDelay(verb Verb, kind Kind, delay time.Duration) error {
	c.adjustments.Add(1)
	fakes := c.declarations()
	if !slices.ContainsFunc(fakes, func(d Declaration) bool { return d.CanDelay(verb, kind) }) {
		return fmt.Errorf(`"%s %s" is instant on every cloud; %s`, verb, kind, whatTakesTime(fakes))
	}
	if delay < 0 {
		return fmt.Errorf("a delay cannot be negative, and %s is", delay)
	}
	c.inventory.setDelay(verb, kind, delay)
	return nil
}

// whatTakesTime tells the user which delays could be set.
func whatTakesTime(fakes []Declaration) string {
	var slow []string
	for _, fake := range fakes {
		for _, key := range fake.delays {
			slow = append(slow, fmt.Sprintf(`"%s %s"`, key.verb, key.kind))
		}
	}
	if len(slow) == 0 {
		return "nothing can take time"
	}
	slices.Sort(slow)
	return "these can take time: " + strings.Join(slices.Compact(slow), ", ")
}

// Recover lifts every fault that is not Lasting, the page size, hiding, the rate
// limit, quotas, and every delay of Forever. Operations stuck on one complete now.
func (c *Cloud) Recover() {
	c.adjustments.Add(1)
	c.front.liftFaultsAndLimits()
	c.inventory.liftLimits()
	c.Advance()
}
