// Package cloudref reads the parts of a step that refer to the cloud, <resource> and <call>, and
// finds what they mean in a running scenario.
//
// It also guards against claims that cannot fail. "The cloud has no disks" always holds of a fake that
// has no such kind, so that is refused before the run, or at its end where it depends on which fake the
// scenario used. Likewise "for <object>" must name a kind of object that such things are done for.
package cloudref
