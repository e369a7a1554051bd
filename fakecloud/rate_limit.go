package fakecloud

import "time"

// Window counts calls against a limit. It opens with the first call after the last one closed.
type Window struct {
	Limit int
	Per   time.Duration
	// Calls includes those past the limit.
	Calls int
	Ends  time.Time
}

// Count adds a call.
func (w *Window) Count(now time.Time) {
	if !now.Before(w.Ends) {
		w.Calls, w.Ends = 0, now.Add(w.Per)
	}
	w.Calls++
}

// SecondsLeft returns the time until the window closes, rounded up, as Retry-After gives it.
func (w *Window) SecondsLeft(now time.Time) int {
	return int((w.Ends.Sub(now) + time.Second - 1) / time.Second)
}

// SetRateLimit allows that many calls in each window, over all vendors, until
// Recover. The rest get 429 with Retry-After, or what Service.OverLimit makes of it.
// Token calls are not counted. The setting has applied once a window's calls have been used up.
func (c *Cloud) SetRateLimit(calls int, per time.Duration) *Setting {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.rateLimit = newSetting(&Window{Limit: calls, Per: per})
	return c.rateLimit.Setting
}

// count returns the window that the call falls in, or nil if no limit applies. It needs the lock.
func (c *Cloud) count(call Call) *Window {
	window := c.rateLimit.value
	if window == nil || call.Kind == Token || call.UnknownRoute {
		return nil
	}
	window.Count(call.At)
	if window.Calls >= window.Limit {
		c.rateLimit.apply()
	}
	return new(*window)
}
