// Package steps lets a user of the Go library add steps to the vocabulary of scenarios.
//
// A [Step] has a wording, as the manual shows those of the built-in steps, and a Bind function.
// Bind is called whenever a line of a feature file fits the wording. It reads the line's
// arguments from [Args], and returns the [Action] that does the step. Lint calls Bind too, with no
// world, which is how a bad argument is found before anything runs.
//
// The built-in steps are in the internal folder below this one, a package for each topic.
package steps
