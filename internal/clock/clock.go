package clock

import (
	"context"
	"sync/atomic"
	"time"
)

// Start is when every scenario begins. It lies in the past by more than a
// scenario can last, so a wall-clock time is never mistaken for a virtual one.
func Start() time.Time { return time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC) }

// Limit is the most virtual time that one scenario may span.
const Limit = 365 * 24 * time.Hour

// Clock tells the time in a scenario. It is also a k8s.io/utils PassiveClock.
type Clock interface {
	Now() time.Time
	Since(time.Time) time.Duration
	// AdvanceTo returns once Now is no earlier than the given time.
	AdvanceTo(context.Context, time.Time) error
}

// Virtual stands still until it is advanced. The zero value reads Start.
type Virtual struct{ elapsed atomic.Int64 }

// Now is the current virtual time.
func (v *Virtual) Now() time.Time { return Start().Add(time.Duration(v.elapsed.Load())) }

// Since is the virtual time that has passed since t.
func (v *Virtual) Since(t time.Time) time.Duration { return v.Now().Sub(t) }

// AdvanceTo jumps to t, and never backwards.
func (v *Virtual) AdvanceTo(ctx context.Context, t time.Time) error {
	if t.After(v.Now()) {
		v.elapsed.Store(int64(t.Sub(Start())))
	}
	return ctx.Err()
}

// Real returns a clock that reads Start now and then runs at wall speed.
func Real() Clock { return wall{began: time.Now()} }

type wall struct{ began time.Time }

func (w wall) Now() time.Time                  { return Start().Add(time.Since(w.began)) }
func (w wall) Since(t time.Time) time.Duration { return w.Now().Sub(t) }

func (w wall) AdvanceTo(ctx context.Context, t time.Time) error {
	select {
	case <-time.After(t.Sub(w.Now())):
	case <-ctx.Done():
	}
	return ctx.Err()
}
