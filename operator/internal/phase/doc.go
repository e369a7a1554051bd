// Package phase runs a reconciler that is written as a list of phases.
//
// A family describes a [Kind] and, for each pass over an object, a [Plan]. Each
// [Phase] returns an [Outcome]. This package does the rest: the watch filter,
// external management, owners, pause, the finalizer, conditions, Events, saving,
// backoff, the periodic check and tracing. Nothing in it sleeps or reads the wall clock.
package phase
