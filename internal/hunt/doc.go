// Package hunt looks for an operator's defects with no scenario written, and makes a short ranked list of them.
//
// A hunt runs the provider contract (contract.go), and then explores lives. A life is a scenario that passes
// with no fault: one of the user's, or one that the hunt makes from the provider's cluster, kinds and templates, or a kit's samples
// (lives.go, kinds.go, templates.go). The agenda shares the budget among them (agenda.go).
//
// Many trials fail for one cause. So each failure is diagnosed from its trace (diagnose.go), which gives it a class, a
// sentence, and a name that does not depend on the trial, the seed or the provider's line numbers. Failures of one name are
// one finding, whose shortest scenario is cut down, written and run again (reproduce.go). The file of
// accepted findings holds those names (accepted.go).
package hunt
