package cloud

import (
	"slices"
	"sync"
	"time"
)

// HeldReplies keeps track of the replies that come late. The call has had its effect by then.
// A fault says that a reply is to be held, and the operator's driver does the waiting.
// It is safe for concurrent use.
type HeldReplies struct {
	mu sync.Mutex
	// next is how late the reply to the call under way is to be.
	next time.Duration
	// due holds the time at which each held reply comes.
	due []time.Time
}

// Hold makes the reply to the call that is under way come late.
func (h *HeldReplies) Hold(late time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.next = late
}

// TakeDelay returns how late the reply to the call that has just been served is to be. Zero means not at all.
func (h *HeldReplies) TakeDelay() time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	late := h.next
	h.next = 0
	return late
}

// BeginWait notes that the operator waits for a reply that is due at a time, until end is called.
func (h *HeldReplies) BeginWait(due time.Time) (end func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.due = append(h.due, due)
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		at := slices.Index(h.due, due)
		h.due = slices.Delete(h.due, at, at+1)
	}
}

// Any reports whether the operator is waiting for a reply.
func (h *HeldReplies) Any() bool { return !h.latest().IsZero() }

func (h *HeldReplies) latest() time.Time {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.due) == 0 {
		return time.Time{}
	}
	return slices.MaxFunc(h.due, time.Time.Compare)
}
