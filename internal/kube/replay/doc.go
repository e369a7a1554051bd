// Package replay remembers an API server's answers, so that a request which has been seen before need not be sent again.
//
// Runs are repeatable, so most requests of one run were made in an earlier one. They differ only in values that
// mean nothing to the API server beyond how they compare with each other: UIDs, resource versions and times.
// Those are called opaque here. A [Question] is known by all that it holds but for its opaque values, and an
// [Answer] is kept with gaps for them, which the next asker's values fill.
//
// The package knows no rule of the API server's, and must not learn any. Whatever it is unsure of, it forgets.
package replay
