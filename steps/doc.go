// Package steps is the vocabulary of scenarios, and the engine that runs them.
//
// Each step is declared once, in the file of its topic, with its wording, help
// text and example. The steps know no cloud and no operator: a [Kit] brings those.
package steps
