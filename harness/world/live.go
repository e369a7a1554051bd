package world

import "github.com/seatrial/seatrial/internal/trace"

// Admit opens the management cluster to other programs. It returns the path of
// a kubeconfig, and a channel that signals when something may have been written.
// Call Absorb then. The channel closes with the world.
func (w *World) Admit() (kubeconfig string, written <-chan struct{}, err error) {
	w.admitted = true
	kubeconfig, err = w.server.Publish()
	return kubeconfig, w.server.Writes(w.ctx), err
}

// Absorb takes in what other programs have written, as the scenario's own writes, and settles.
func (w *World) Absorb() error {
	if err := w.takeChanges(trace.Scenario, nil, 0); err != nil {
		return w.breakDown(err)
	}
	return w.Settle()
}

// Forgive lets a world go on after a failure.
func (w *World) Forgive() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.failures = nil
}
