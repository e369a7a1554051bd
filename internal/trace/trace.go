package trace

import (
	"sync"
	"time"

	"github.com/seatrial/seatrial/internal/secrets"
)

// Trace is the list of a scenario's entries. It is safe for concurrent use.
type Trace struct {
	scenario string
	seed     uint64
	began    time.Time
	secrets  *secrets.Set

	mu      sync.Mutex
	entries []*Entry
}

// New begins a trace. Whatever credentials returns is kept out of its output, as are the values of the Secrets in it.
func New(scenario string, seed uint64, credentials func() []string) *Trace {
	return &Trace{scenario: scenario, seed: seed, began: time.Now(), secrets: secrets.NewSet(credentials)}
}

// Add appends an entry.
func (t *Trace) Add(e *Entry) {
	t.noteSecrets(e)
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
