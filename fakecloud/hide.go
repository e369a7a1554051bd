package fakecloud

import (
	"slices"
	"time"
)

type hiding struct {
	kind     Kind
	match    func(Caller) bool
	duration time.Duration
}

// Hide makes gets and lists miss each resource of a kind that is created from
// now on, for its first d, until Recover. Writes find it, and the inventory
// shows it. The match sees the creating caller, with no lock held; nil means all.
func (c *Cloud) Hide(kind Kind, match func(Caller) bool, d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hidings = append(c.hidings, hiding{kind, match, d})
}

// hidingFor returns how long to hide what a caller creates. It must be called
// without the lock.
func (c *Cloud) hidingFor(caller Caller) map[Kind]time.Duration {
	c.mu.Lock()
	hidings := slices.Clone(c.hidings)
	c.mu.Unlock()
	durations := map[Kind]time.Duration{}
	for _, h := range hidings {
		if h.match == nil || h.match(caller) {
			durations[h.kind] = max(durations[h.kind], h.duration)
		}
	}
	return durations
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
