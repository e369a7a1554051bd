// Package driver says what it takes to run the operator under test. Each way to run one is a subpackage.
//
// An [Operator] is what stays the same over a whole run: its kinds, its roles, its webhooks and
// how to start it. For each scenario it makes a [Driver], from the [Parts] of that scenario's
// world. The world treats all drivers alike. Where they differ in what can be seen of the
// operator, they say so in their [Traits]. Stopping, crashing and restarting mean the same for
// all of them, and are the [Supervisor]'s job.
package driver
