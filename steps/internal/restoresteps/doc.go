// Package restoresteps holds the steps that set up what was there before the scenario began.
//
// They store objects and cloud resources as they were, with no reconcile and no call, so that a
// scenario can start in the middle of an incident. Captured scenarios are made of them.
package restoresteps
