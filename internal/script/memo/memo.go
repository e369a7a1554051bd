// Package memo remembers the results of a function.
package memo

import "k8s.io/utils/lru"

// Memo holds the results that were last used, so a long exploration does not grow.
// It is safe for concurrent use, though two callers may then both do the work.
type Memo[K comparable, V any] struct {
	work    func(K) (V, error)
	results *lru.Cache
}

// New returns a memo of at most size results.
func New[K comparable, V any](size int, work func(K) (V, error)) Memo[K, V] {
	return Memo[K, V]{work, lru.New(size)}
}

// Get returns the function's result. An error is not remembered.
func (m Memo[K, V]) Get(key K) (V, error) {
	if known, ok := m.results.Get(key); ok {
		return known.(V), nil
	}
	result, err := m.work(key)
	if err == nil {
		m.results.Add(key, result)
	}
	return result, err
}
