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
// Recover. The rest get 429 with Retry-After, or what Service.OverLimit makes
// of it. Token calls are not counted.
func (c *Cloud) SetRateLimit(calls int, per time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.window = &Window{Limit: calls, Per: per}
}

// count returns the window that the call falls in, or nil if no limit applies. It needs the lock.
func (c *Cloud) count(call Call) *Window {
	if c.window == nil || call.Kind == Token || call.UnknownRoute {
		return nil
	}
	c.window.Count(call.At)
	return new(*c.window)
}
