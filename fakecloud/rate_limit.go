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

func (f *front) setRateLimit(calls int, per time.Duration) *Setting {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.rateLimit = newSetting(&Window{Limit: calls, Per: per})
	return f.rateLimit.Setting
}

// count adds a call to the rate limit. It returns a copy of the window that the call falls in,
// or nil if no limit applies. It needs the lock.
func (f *front) count(call Call) *Window {
	window := f.rateLimit.value
	if window == nil || call.Traits().Credential || call.UnknownRoute {
		return nil
	}
	window.Count(call.At)
	if window.Calls >= window.Limit {
		f.rateLimit.apply()
	}
	return new(*window)
}
