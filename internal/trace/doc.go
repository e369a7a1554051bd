// Package trace records everything that happens in a scenario, in order and with its virtual time.
//
// Assertions, invariants, the explorer and reports all read the same [Trace], so they cannot
// disagree about what happened. Entries are added through the judge, which checks each one.
//
// In memory an [Entry] holds the true values. Secrets, and whatever differs between two runs of one
// seed, are masked only on the way out. A scenario and a seed therefore always give the same file.
//
// A long trace moves its old entries to an archive on disk, so that memory does not grow with it. Readers still see
// them all, but as copies: compare positions, not pointers. Reading the archive is slow, so a check that runs
// again and again must keep its place and use [Trace.Since], or ask [Trace.Outline]. Entries are shared: read only.
package trace
