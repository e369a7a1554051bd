// Package godogsteps lets a library user's godog steps and hooks take part in a scenario.
//
// Seatrial parses, matches and reports by itself. godog runs a scenario only if the user has given an
// initializer, and then calls back for each step of the vocabulary. All that depends on godog is here.
package godogsteps
