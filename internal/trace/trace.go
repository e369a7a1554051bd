package trace

import (
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/seatrial/seatrial/internal/secrets"
)

// These are in bytes of memory, as weigh estimates them.
const (
	// recentLimit is how much of a trace stays in memory. Few scenarios reach it, and the others never use the archive.
	recentLimit = 12 << 20
	// blockSize is how much goes to the archive at a time.
	blockSize = 1 << 20
)

// Trace is the list of a scenario's entries. It is safe for concurrent use.
type Trace struct {
	scenario string
	seed     uint64
	began    time.Time
	secrets  *secrets.Set

	limit, blockSize int
	archive          archive

	mu sync.Mutex
	contents
	// weight is that of the recent entries.
	weight  int
	outline outline
}

// contents is the entries of a trace at one moment: those in the archive, and then the recent ones.
type contents struct {
	blocks   []block
	archived int
	recent   []*Entry
}

// New begins a trace. Whatever credentials returns is kept out of its output, as are the values of the Secrets in it.
func New(scenario string, seed uint64, credentials func() []string) *Trace {
	return &Trace{scenario: scenario, seed: seed, began: time.Now(), secrets: secrets.NewSet(credentials), limit: recentLimit, blockSize: blockSize}
}

// Add appends an entry.
func (t *Trace) Add(e *Entry) {
	t.noteSecrets(e)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.recent = append(t.recent, e)
	t.weight += weigh(e)
	for t.weight > t.limit && t.recent[0].At < e.At {
		t.archiveOldest(e.At)
	}
}

// archiveOldest moves a block of entries out of memory. Those of the present instant stay, for Reorder. It needs the lock.
func (t *Trace) archiveOldest(now time.Duration) {
	count, weight := 0, 0
	for ; weight < t.blockSize && t.recent[count].At < now; count++ {
		weight += weigh(t.recent[count])
		t.outline.add(t.recent[count])
	}
	t.blocks = append(t.blocks, t.archive.put(t.archived, t.recent[:count]))
	t.archived += count
	t.weight -= weight
	// A reader may be going through the old list, so that cannot be cleared.
	t.recent = slices.Clone(t.recent[count:])
}

// weigh estimates how many bytes an entry keeps in memory.
func weigh(e *Entry) int {
	// An object takes several times as much, but is slow to archive, and a scenario of many writes should not have to.
	const entry, call, object = 256, 384, 4 << 10
	weight := entry + len(e.Text)
	switch {
	case e.Call != nil:
		weight += call + len(e.Call.Request) + len(e.Call.Reply)
	case e.Resource != nil:
		weight += call + len(e.Resource.Resource.JSON)
	case e.Change != nil:
		weight += object
	}
	return weight
}

// Reorder lets a function sort, in place, the entries from a position on. They must all be of the present instant.
func (t *Trace) Reorder(from int, sort func([]*Entry)) {
	now := t.snapshot()
	sort(now.recent[from-now.archived:])
}

func (t *Trace) snapshot() contents {
	t.mu.Lock()
	defer t.mu.Unlock()
	return contents{t.blocks, t.archived, slices.Clip(t.recent)}
}

// Len returns the number of entries so far, which is the position of the next.
func (t *Trace) Len() int {
	now := t.snapshot()
	return now.archived + len(now.recent)
}

// All yields the entries so far.
func (t *Trace) All() iter.Seq[*Entry] { return t.Since(0) }

// Since yields the entries so far, from a position on.
func (t *Trace) Since(from int) iter.Seq[*Entry] {
	now := t.snapshot()
	return func(yield func(*Entry) bool) {
		if from < now.archived {
			for _, b := range now.blocks {
				if b.first+b.count > from && !yieldEach(t.archive.get(b), from-b.first, yield) {
					return
				}
			}
		}
		yieldEach(now.recent, from-now.archived, yield)
	}
}

// yieldEach yields some entries but for the first few, and reports whether the reader wants more.
func yieldEach(entries []*Entry, skip int, yield func(*Entry) bool) bool {
	for n := max(skip, 0); n < len(entries); n++ {
		if !yield(entries[n]) {
			return false
		}
	}
	return true
}

// Of yields the entries so far that are of one type.
func (t *Trace) Of(wanted Type) iter.Seq[*Entry] {
	now := t.snapshot()
	return func(yield func(*Entry) bool) {
		ifWanted := func(e *Entry) bool { return e.Type != wanted || yield(e) }
		for _, b := range now.blocks {
			if slices.Contains(b.types, wanted) && !yieldEach(t.archive.get(b), 0, ifWanted) {
				return
			}
		}
		yieldEach(now.recent, 0, ifWanted)
	}
}

// Backward yields the entries so far with their positions, the newest first.
func (t *Trace) Backward() iter.Seq2[int, *Entry] {
	now := t.snapshot()
	return func(yield func(int, *Entry) bool) {
		yieldBackward := func(first int, entries []*Entry) bool {
			for n, e := range slices.Backward(entries) {
				if !yield(first+n, e) {
					return false
				}
			}
			return true
		}
		more := yieldBackward(now.archived, now.recent)
		for n := len(now.blocks) - 1; more && n >= 0; n-- {
			more = yieldBackward(now.blocks[n].first, t.archive.get(now.blocks[n]))
		}
	}
}

// HasSince reports whether any entry from a position on passes a test.
func (t *Trace) HasSince(from int, test func(*Entry) bool) bool {
	for e := range t.Since(from) {
		if test(e) {
			return true
		}
	}
	return false
}

// Entries returns the entries so far, all in memory at once. It is for the study of a finished run, and never for a step.
func (t *Trace) Entries() []*Entry {
	if now := t.snapshot(); now.archived == 0 {
		return now.recent
	}
	return slices.Collect(t.All())
}

// Err returns why some entries could not be read back from the archive, or nil. A reader has then missed them, so no verdict holds.
func (t *Trace) Err() error { return t.archive.failure() }
