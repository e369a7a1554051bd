// Package world is the management cluster that one scenario owns: an API
// server, Cluster API's controllers, the operator under test and a fake cloud,
// all moving in step on one clock.
//
// A [Blueprint] lists the operator's families. It starts a [Host], which is one
// control plane, and the host runs one [World] after another.
package world
