package fakecloud

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"time"
)

// Forever is a delay that lasts until Recover.
const Forever = time.Duration(math.MaxInt64)

type delayKey struct {
	verb Verb
	kind Kind
}

type timer struct {
	due   time.Time
	stuck bool // on Forever, so due means nothing yet
	entry *Entry
	work  func()
}

// SetDelay sets how long operations begun from now on take, on every vendor. It refuses one that is
// always instant, since the delay would do nothing.
func (c *Cloud) SetDelay(verb Verb, kind Kind, delay time.Duration) error {
	if !slices.ContainsFunc(c.Declarations(), func(d Declaration) bool { return d.CanDelay(verb, kind) }) {
		return fmt.Errorf(`"%s %s" is instant on every cloud; creating or deleting a %s or a %s can take time`,
			verb, kind, LoadBalancer, Server)
	}
	if delay < 0 {
		return fmt.Errorf("a delay cannot be negative, and %s is", delay)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.delays[delayKey{verb, kind}] = newSetting(delay)
	return nil
}

// DelaySetting returns the setting of the delay that SetDelay last gave an operation, or nil.
// It has applied once such an operation has begun.
func (c *Cloud) DelaySetting(verb Verb, kind Kind) *Setting {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.delays[delayKey{verb, kind}].Setting
}

// Delay returns how long the resource now takes to Create or to Delete. It may
// be Forever. What someone does behind the callers' backs takes no time.
func (e *Entry) Delay(verb Verb) time.Duration {
	c := e.cloud
	if c.op.instant {
		return 0
	}
	if delay, ok := c.delays[delayKey{verb, e.ref.Kind}]; ok {
		delay.apply()
		return delay.value
	}
	i := slices.IndexFunc(c.vendors, func(v *Vendor) bool { return v.name == e.ref.Vendor })
	return c.vendors[i].kinds[e.ref.Kind].delays[verb]
}

// Fraction returns one nth of a delay, for a stage on the way. Forever stays Forever.
func Fraction(delay time.Duration, n int) time.Duration {
	if delay == Forever {
		return Forever
	}
	return delay / time.Duration(n)
}

// After runs work once the delay has passed, unless the resource is gone by
// then. With no delay it runs work before it returns.
func (e *Entry) After(delay time.Duration, work func()) {
	if delay <= 0 {
		work()
		return
	}
	c := e.cloud
	c.timers = append(c.timers, timer{due: c.op.now.Add(delay), stuck: delay == Forever, entry: e, work: work})
}

// NextChange returns when the cloud will next change by itself, if it ever will.
func (c *Cloud) NextChange() (time.Time, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := c.nextTimer(); i >= 0 {
		return c.timers[i].due, true
	}
	return time.Time{}, false
}

// LastChange returns when every operation under way will be complete, but for those that take Forever. It is zero if there is none.
func (c *Cloud) LastChange() (last time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, t := range c.timers {
		if !t.stuck && t.due.After(last) {
			last = t.due
		}
	}
	return last
}

// Advance completes the asynchronous operations that are due, earliest first.
// Every request does so too.
func (c *Cloud) Advance() {
	now := c.opts.Now()
	for c.fireTimer(now) {
		c.notices.drain()
	}
}

func (c *Cloud) fireTimer(now time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := c.nextTimer()
	if i < 0 || c.timers[i].due.After(now) {
		return false
	}
	t := c.timers[i]
	c.timers = slices.Delete(c.timers, i, i+1)
	op := &operation{now: t.due, origin: ByCloud, isSubject: func(e *Entry) bool { return e == t.entry }}
	_, _ = c.apply(op, func() error { // a timer's work cannot fail
		op.touch(t.entry)
		t.work()
		return nil
	})
	return true
}

// nextTimer returns the index of the earliest timer, the oldest among equals, or -1.
func (c *Cloud) nextTimer() int {
	next := -1
	for i, t := range c.timers {
		if !t.stuck && (next < 0 || t.due.Before(c.timers[next].due)) {
			next = i
		}
	}
	return next
}

func (c *Cloud) liftForever(now time.Time) {
	maps.DeleteFunc(c.delays, func(_ delayKey, delay setting[time.Duration]) bool { return delay.value == Forever })
	for i := range c.timers {
		if t := &c.timers[i]; t.stuck {
			t.due, t.stuck = now, false
		}
	}
}
