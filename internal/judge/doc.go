// Package judge decides whether a scenario has failed.
//
// Everything that happens in a world is told to its [Judge] as a trace entry, at the moment
// when it happens. The judge shows the entry to each invariant, and then runs the standing
// checks, which are the claims of steps such as "for" and "from now on". So a rule that is
// broken for an instant, in the middle of a reconcile, is still caught.
//
// The judge keeps three things apart. A failure is the verdict that the operator
// or the scenario is wrong. A breakdown means that the harness could not do its job, and
// leaves no verdict at all. A doubt means that there was too little evidence to tell.
package judge
