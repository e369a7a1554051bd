// Package readiness decides whether an object of any kind is ready or provisioned, for the steps that ask.
//
// Kinds say so in different ways, and some not at all. To ask about one of those is a mistake in
// the scenario, since "is not ready" would hold for ever.
package readiness
