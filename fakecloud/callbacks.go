package fakecloud

import "sync"

// callbackQueue runs callbacks in the order they were queued, one at a time and with
// no lock held. A callback may itself change the cloud: what that queues is
// run when its turn comes.
type callbackQueue struct {
	mu       sync.Mutex
	queue    []func()
	draining bool
}

func (q *callbackQueue) add(callback func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.queue = append(q.queue, callback)
}

// drain empties the queue, unless someone else is already doing so.
func (q *callbackQueue) drain() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.draining {
		return
	}
	q.draining = true
	defer func() { q.draining = false }()
	for len(q.queue) > 0 {
		callback := q.queue[0]
		q.queue = q.queue[1:]
		q.runUnlocked(callback)
	}
}

func (q *callbackQueue) runUnlocked(callback func()) {
	q.mu.Unlock()
	defer q.mu.Lock()
	callback()
}
