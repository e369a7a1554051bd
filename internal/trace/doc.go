// Package trace records everything that happens in a scenario, in order and
// with its virtual time. Assertions, invariants and reports all read it.
package trace
