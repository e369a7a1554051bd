// Package explore runs a passing scenario again with a fault at each point of
// its trace, and writes those that then fail as feature files.
//
// A trial is itself an ordinary scenario, so what is written is what was run.
package explore
