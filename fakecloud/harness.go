package fakecloud

import (
	"encoding/json"
	"net"
	"net/http"
	"time"
)

// Harness is a Cloud with the controls that Seatrial needs to run scenarios on it.
//
// It is not part of the supported API, and neither are the types that only it uses: [HarnessOptions],
// [Declaration], [Shape] and [Earlier]. They may change in any release. A fake or a test needs none of them.
type Harness struct{ *Cloud }

// HarnessOptions configures a [Harness] beyond its Options, whose rules hold here too. The zero value works.
type HarnessOptions struct {
	// CallerOf is asked once per call. Its answer is stamped on the call and on what
	// that creates. Unset means that callers are unknown.
	CallerOf func(*Request) Caller
	// Around wraps each vendor's handler on the vendor's own listener. Unset leaves it as it is.
	Around func(http.Handler) http.Handler
	// WallTime makes vendors date resources, age tokens and announce the end of a rate limit by the
	// wall clock, for callers who cannot be given Now. Delays, faults and the log still go by Now.
	WallTime bool
	// SkipLog keeps Calls empty, for a cloud that runs for long. OnCall still sees each.
	SkipLog bool
	// OldCalls returns the first calls that OnCall saw. With it, the cloud keeps only its latest calls until someone
	// asks for Calls. It runs under a lock, so it must not use the cloud.
	OldCalls func(count int) []Call
	// URL is where the caller serves the vendors' handlers. Unset means that each
	// vendor opens a listener of its own.
	URL string
}

// NewHarness is New for a [Harness].
func NewHarness(opts Options, more HarnessOptions) Harness {
	return Harness{newCloud(newConfig(opts, more))}
}

// Declarations returns that of each vendor, in the order in which they were added.
func (h Harness) Declarations() []Declaration { return h.declarations() }

// SetReachable cuts the cloud off, or restores it. While it is cut off, every
// connection is dropped with no effect and no entry in the log.
func (h Harness) SetReachable(reachable bool) { h.front.unreachable.Store(!reachable) }

// Dial connects to the vendor that listens at HOST:PORT, within this process. Each call is a connection of its
// own, and over TCP a long run would spend much of its time on them, and could use up the machine's ports.
// It returns nil if no vendor of this cloud is there.
func (h Harness) Dial(address string) net.Conn { return h.listeners.dial(address) }

// DelaySetting returns the setting of the delay that SetDelay last gave an operation, or nil.
// It has applied once such an operation has begun.
func (h Harness) DelaySetting(verb Verb, kind Kind) *Setting {
	return h.inventory.delaySetting(verb, kind)
}

// LastChange returns when every operation under way will be complete, but for those that take Forever. It is zero if there is none.
func (h Harness) LastChange() time.Time { return h.inventory.lastChange() }

// Adjustments counts the calls so far that set or lifted a fault, a limit or a delay, or added to a catalogue.
func (h Harness) Adjustments() int64 { return h.adjustments.Load() }

// Reassign corrects whom a resource was made for, where that shows only after the call. No observer is told.
func (h Harness) Reassign(ref Ref, to Caller) { h.inventory.reassign(ref, to) }

// Earlier describes, for a [Harness], a call that was made before the cloud's log begins.
type Earlier struct {
	Caller Caller
	// Unfinished gives the creation its usual time, from now. Unset means that it is complete.
	Unfinished bool
}

// Restore is Create for a resource that an earlier call made. The log gets no entry.
func (h Harness) Restore(call Earlier, vendor string, kind Kind, name string, vendorJSON json.RawMessage) (Resource, error) {
	h.Advance()
	op := &operation{now: h.config.Now(), origin: ByCall, caller: call.Caller, instant: !call.Unfinished, postpones: !h.config.observed}
	return h.create(op, vendor, kind, name, vendorJSON)
}
