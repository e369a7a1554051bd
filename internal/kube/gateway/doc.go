// Package gateway is the one way to a scenario's API servers, for every actor: the scenario's
// steps, the operator, Cluster API and the garbage collector.
//
// A request passes through a chain of layers, each with one job, such as injecting a fault or
// showing virtual times in the reply. The chains are listed in chain.go. What they have in common
// is that a write returns only once the store and the trace have everything that it changed. So
// whoever acts next sees it, and the order of the trace is the order of the writes.
//
// The operator does not read the store itself but a [View] of it, which a scenario can make lag.
package gateway
