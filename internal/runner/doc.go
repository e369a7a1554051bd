// Package runner checks scenarios, spreads them over workers and tells
// reporters what came of each.
//
// It keeps three kinds of trouble apart, because a CI gate treats them
// differently: input that is wrong, a scenario that fails, and a harness that
// could not do its job.
package runner
