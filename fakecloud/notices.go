package fakecloud

import "sync"

// notices runs callbacks in the order they were queued, one at a time and with
// no lock held. A callback may itself change the cloud: what that queues is
// run when its turn comes.
type notices struct {
	mu       sync.Mutex
	queue    []func()
	draining bool
}

func (n *notices) add(notice func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.queue = append(n.queue, notice)
}

// drain empties the queue, unless someone else is already doing so.
func (n *notices) drain() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.draining {
		return
	}
	n.draining = true
	defer func() { n.draining = false }()
	for len(n.queue) > 0 {
		notice := n.queue[0]
		n.queue = n.queue[1:]
		n.runUnlocked(notice)
	}
}

func (n *notices) runUnlocked(notice func()) {
	n.mu.Unlock()
	defer n.mu.Lock()
	notice()
}
