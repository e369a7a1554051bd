package fakecloud

import (
	"slices"
	"time"
)

type hiding struct {
	*Setting
	kind     Kind
	match    func(Caller) bool
	duration time.Duration
}

// Hide makes gets and lists miss each resource of a kind that is created from
// now on, for its first d, until Recover. Writes find it, and the inventory
// shows it. The match sees the creating caller, with no lock held; nil means all.
// The setting has applied once a resource has been hidden.
func (c *Cloud) Hide(kind Kind, match func(Caller) bool, d time.Duration) *Setting {
	c.mu.Lock()
	defer c.mu.Unlock()
	h := hiding{&Setting{}, kind, match, d}
	c.hidings = append(c.hidings, h)
	return h.Setting
}

// hidingFor returns the rules that hide what a caller creates. It must be called
// without the lock.
func (c *Cloud) hidingFor(caller Caller) []hiding {
	c.mu.Lock()
	hidings := slices.Clone(c.hidings)
	c.mu.Unlock()
	return slices.DeleteFunc(hidings, func(h hiding) bool { return h.match != nil && !h.match(caller) })
}

// hideNew hides an entry that the operation has added, for as long as the longest of its rules says.
func (op *operation) hideNew(e *Entry) {
	for _, h := range op.hiding {
		until := op.now.Add(h.duration)
		if h.kind != e.ref.Kind || h.duration <= 0 {
			continue
		}
		h.apply()
		if until.After(e.hiddenUntil) {
			e.hiddenUntil = until
		}
	}
}

// misses reports whether the operation is a read that must not find the entry.
func (op *operation) misses(e *Entry) bool {
	return op.reading && !op.committing && op.now.Before(e.hiddenUntil)
}

func (c *Cloud) liftHiding() {
	c.hidings = nil
	for _, e := range c.entries {
		e.hiddenUntil = time.Time{}
	}
}
