package faketest

import (
	"encoding/json"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

// Start is when every World begins.
var Start = time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)

// World is a cloud whose clock moves only with Pass.
type World struct {
	fakecloud.Harness
	// Caller is stamped on every call. Set it before the first.
	Caller fakecloud.Caller

	t       testing.TB
	elapsed atomic.Int64
}

// NewWorld returns a world that closes with the test. It sets opts.Now.
func NewWorld(t testing.TB, opts fakecloud.Options) *World {
	w := &World{t: t}
	opts.Now = func() time.Time { return Start.Add(time.Duration(w.elapsed.Load())) }
	w.Harness = fakecloud.NewHarness(opts, fakecloud.HarnessOptions{CallerOf: func(*fakecloud.Request) fakecloud.Caller { return w.Caller }})
	t.Cleanup(w.Close)
	return w
}

// Pass moves the clock, and lets the cloud catch up.
func (w *World) Pass(d time.Duration) {
	w.elapsed.Add(int64(d))
	w.Advance()
}

// LastCall returns the newest entry of the call log.
func (w *World) LastCall() fakecloud.Call {
	calls := w.Calls()
	return calls[len(calls)-1]
}

// LastCallWas checks the name of the newest call and its changes, as Describe gives them.
func (w *World) LastCallWas(name string, changes ...string) {
	w.t.Helper()
	call := w.LastCall()
	Equal(w.t, fmt.Sprintf("%s %s", call.Verb, call.Kind), name)
	Equal(w.t, Describe(call.Changes), changes)
}

// Only returns the one resource of a kind that the cloud did not make for itself.
func (w *World) Only(kind fakecloud.Kind) fakecloud.Resource {
	w.t.Helper()
	found := w.made(kind)
	if len(found) != 1 {
		w.t.Fatalf("the cloud has %d of kind %s, want 1", len(found), kind)
	}
	return found[0]
}

// Names returns the names of the resources of a kind, the cloud's own aside.
func (w *World) Names(kind fakecloud.Kind) []string {
	var names []string
	for _, r := range w.made(kind) {
		names = append(names, r.Name)
	}
	return names
}

func (w *World) made(kind fakecloud.Kind) []fakecloud.Resource {
	var found []fakecloud.Resource
	for _, r := range w.ResourcesOf(kind) {
		if r.Origin != fakecloud.ByCloud {
			found = append(found, r)
		}
	}
	return found
}

// Patch changes the only resource of a kind, behind the callers' backs.
func (w *World) Patch(kind fakecloud.Kind, patch string) {
	w.t.Helper()
	NoError(w.t, w.Change(w.Only(kind).Ref, json.RawMessage(patch)))
}

// Describe gives changes as "created server web", with cascades in brackets.
// It leaves out the cloud's own resources.
func Describe(changes []fakecloud.Change) []string {
	var lines []string
	for _, c := range changes {
		line := fmt.Sprintf("%s %s %s", c.What, c.Kind, c.Name)
		if c.Cascade {
			line = "(" + line + ")"
		}
		if c.Resource.Origin != fakecloud.ByCloud {
			lines = append(lines, line)
		}
	}
	return lines
}
