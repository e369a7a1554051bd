package fakecloud

import "net/http"

func (inv *inventory) setQuota(kind Kind, n int) *Setting {
	inv.mu.Lock()
	defer inv.mu.Unlock()
	inv.quotas[kind] = newSetting(n)
	return inv.quotas[kind].Setting
}

// Quota returns the quota of the table's kind, and whether one is set.
func (t *Table[T]) Quota() (int, bool) {
	inv := t.inventory
	quota, limited := inv.quotas[t.kind]
	if limited && inv.used(t.kind) >= quota.value {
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
	return t.inventory.needRoom(t.kind, more)
}

func (inv *inventory) needRoom(kind Kind, more int) error {
	quota, limited := inv.quotas[kind]
	if !limited || inv.op.origin != ByCall || inv.used(kind)+more <= quota.value {
		return nil
	}
	quota.apply()
	return overQuota{kind}
}

// used counts the resources that a quota applies to.
func (inv *inventory) used(kind Kind) (n int) {
	for _, e := range inv.entries {
		if e.ref.Kind == kind && e.origin != ByCloud {
			n++
		}
	}
	return n
}

// checkQuotas judges what the running call has added, unless it only replaced others.
func (inv *inventory) checkQuotas() error {
	growth := map[Kind]int{}
	for _, e := range inv.op.touched {
		switch {
		case e.origin == ByCloud:
		case !e.published && !e.removed:
			growth[e.ref.Kind]++
		case e.published && e.removed:
			growth[e.ref.Kind]--
		}
	}
	for _, e := range inv.op.touched {
		if kind := e.ref.Kind; growth[kind] > 0 {
			if err := inv.needRoom(kind, 0); err != nil {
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
