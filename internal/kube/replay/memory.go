package replay

import (
	"sync"

	"k8s.io/utils/lru"
)

// DefaultLimit is the size of a run's memory in bytes, which all its workers share.
const DefaultLimit = 48 << 20

// Memory holds the answers that were used last. It is safe for concurrent use.
type Memory struct {
	limit int

	mu       sync.Mutex
	patterns *lru.Cache
	size     int
}

// NewMemory returns one that holds at most so many bytes.
func NewMemory(limit int) *Memory {
	m := &Memory{limit: limit}
	m.patterns = lru.NewWithEvictionFunc(0, func(_ lru.Key, dropped any) { m.size -= dropped.(*pattern).size })
	return m
}

// Remember keeps the API server's answer to a question, unless it cannot be carried over to another run.
func (m *Memory) Remember(q *Question, a Answer) {
	p := patternOf(q, a)
	if p == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.patterns.Remove(q.key)
	m.patterns.Add(q.key, p)
	m.size += p.size
	for m.size > m.limit {
		m.patterns.RemoveOldest()
	}
}

// Recall returns the answer to a question if one like it has been answered. A new object gets a UID
// of its own, and each state that is stored gets a resource version from the function.
func (m *Memory) Recall(q *Question, newVersion func() string) (Answer, bool) {
	p, known := m.patterns.Get(q.key)
	if !known {
		return Answer{}, false
	}
	return p.(*pattern).fill(q, newVersion), true
}
