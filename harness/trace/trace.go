package trace

import (
	"sync"
	"time"
)

// Trace is the list of a scenario's entries. It is safe for concurrent use.
type Trace struct {
	scenario string
	seed     uint64
	began    time.Time
	secrets  func() []string

	mu      sync.Mutex
	entries []*Entry
}

// New begins a trace. Whatever secrets returns is kept out of its output.
func New(scenario string, seed uint64, secrets func() []string) *Trace {
	return &Trace{scenario: scenario, seed: seed, began: time.Now(), secrets: secrets}
}

// Add appends an entry.
func (t *Trace) Add(e *Entry) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.entries = append(t.entries, e)
}

// Entries returns the entries so far. They are shared: read only.
func (t *Trace) Entries() []*Entry {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.entries[:len(t.entries):len(t.entries)]
}
