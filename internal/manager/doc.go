// Package manager runs unchanged controller-runtime controllers under the scheduler.
//
// Their SetupWithManager gets a [Manager] that takes over each controller's queue. A controller
// still runs its own loop on its own goroutine, but its queue hands it an item only when the
// scheduler gives it a turn, and the turn lasts until it is done with that item. The manager's
// cache reads a store, and its recorders and log write to the trace at once.
//
// What this takes from controller-runtime beyond its API is in internals.go.
package manager
