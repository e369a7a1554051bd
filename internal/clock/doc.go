// Package clock is the one source of time in a scenario. It drives requeues,
// backoff, the cloud's delays and the times that controllers write.
package clock
