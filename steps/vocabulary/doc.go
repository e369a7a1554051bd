// Package vocabulary lists the built-in steps by topic.
//
// To add a step, declare a script.Definition in the package of its topic, under steps/internal.
// The matcher, lint, completion and the manual all come from that one declaration.
package vocabulary
