// Package sim puts together the world that one scenario owns: API servers, Cluster API, the
// operator under test and the fake clouds, all moving in step on one clock.
//
// There are three lifetimes. A [Blueprint] is what all worlds of a run have in common, and needs
// no control plane. It starts a [Host], which is one control plane with its webhooks. A host
// runs one [World] after another, and is wiped in between.
//
// A World does next to nothing itself. It makes the parts, tells each about the others that it
// needs, and adds them to the loop. Steps use those parts directly.
package sim
