package clock

import (
	"sync/atomic"
	"time"
)

// Start is when every scenario begins. It lies in the past by more than a
// scenario can last, so a wall-clock time is never mistaken for a virtual one.
func Start() time.Time { return time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC) }

// Limit is the most virtual time that one scenario may span.
const Limit = 365 * 24 * time.Hour

// Virtual stands still until it is advanced. The zero value reads Start. It is safe for concurrent use.
type Virtual struct{ elapsed atomic.Int64 }

// Now is the current virtual time.
func (v *Virtual) Now() time.Time { return Start().Add(v.Elapsed()) }

// Since is the virtual time that has passed since t.
func (v *Virtual) Since(t time.Time) time.Duration { return v.Now().Sub(t) }

// Elapsed is the virtual time that has passed since Start.
func (v *Virtual) Elapsed() time.Duration { return time.Duration(v.elapsed.Load()) }

// AdvanceTo jumps to t, and never backwards.
func (v *Virtual) AdvanceTo(t time.Time) {
	if t.After(v.Now()) {
		v.elapsed.Store(int64(t.Sub(Start())))
	}
}

// Reader tells the time of a Virtual, and cannot move it. It is what controllers get.
type Reader struct{ clock *Virtual }

// Reader returns a view of the clock that can only be read.
func (v *Virtual) Reader() Reader { return Reader{v} }

// Now is the current virtual time.
func (r Reader) Now() time.Time { return r.clock.Now() }

// Since is the virtual time that has passed since t.
func (r Reader) Since(t time.Time) time.Duration { return r.clock.Since(t) }
