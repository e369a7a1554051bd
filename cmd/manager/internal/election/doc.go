// Package election keeps managers whose work overlaps from leading at the same time, and lets all others lead side by side.
//
// A Lease for each spelling of the flags cannot do that: a manager of all namespaces overlaps with one of
// a single namespace, which does not overlap with a third. So all managers share one Lease, and each leader
// has a claim on it that says what its work is. The API server's version check on that one object makes
// "no overlapping claim, so add mine" a single step. client-go's elector still does the timing.
package election
