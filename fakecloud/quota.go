package fakecloud

import "net/http"

// SetQuota refuses calls that would bring the resources of a kind, over all
// vendors, above n, until Recover. Those being deleted count; the cloud's own do not.
// The setting has applied once it has refused a call, or a caller has been told that it is used up.
func (c *Cloud) SetQuota(kind Kind, n int) *Setting {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.quotas == nil {
		c.quotas = map[Kind]setting[int]{}
	}
	c.quotas[kind] = newSetting(n)
	return c.quotas[kind].Setting
}

// Quota returns the quota of the table's kind, and whether one is set.
func (t *Table[T]) Quota() (int, bool) {
	c := t.vendor.cloud
	quota, limited := c.quotas[t.kind]
	if limited && c.used(t.kind) >= quota.value {
		quota.apply()
	}
	return quota.value, limited
}

// NeedRoom returns the refusal of a call that has no room for that many more.
// The core checks every call afterwards and discards what it added, so only a
// handler that also edits what already existed has to ask first.
func (t *Table[T]) NeedRoom(more int) error {
	if more <= 0 {
		return nil
	}
	return t.vendor.cloud.needRoom(t.kind, more)
}

func (c *Cloud) needRoom(kind Kind, more int) error {
	quota, limited := c.quotas[kind]
	if !limited || c.op.origin != ByCall || c.used(kind)+more <= quota.value {
		return nil
	}
	quota.apply()
	return overQuota{kind}
}

// used counts the resources that a quota applies to.
func (c *Cloud) used(kind Kind) (n int) {
	for _, e := range c.entries {
		if e.ref.Kind == kind && e.origin != ByCloud {
			n++
		}
	}
	return n
}

// checkQuotas judges what the running call has added, unless it only replaced others.
func (c *Cloud) checkQuotas() error {
	growth := map[Kind]int{}
	for _, e := range c.op.touched {
		switch {
		case e.origin == ByCloud:
		case !e.published && !e.removed:
			growth[e.ref.Kind]++
		case e.published && e.removed:
			growth[e.ref.Kind]--
		}
	}
	for _, e := range c.op.touched {
		if kind := e.ref.Kind; growth[kind] > 0 {
			if err := c.needRoom(kind, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

type overQuota struct{ kind Kind }

func (e overQuota) Error() string { return "quota exceeded for " + string(e.kind) }

func (e overQuota) refusal(service *Service) *Error {
	refusal := &Error{Status: http.StatusForbidden, Message: e.Error()}
	if service.OverQuota != nil {
		service.OverQuota(e.kind, refusal)
	}
	return refusal
}
