// Package project is the operator's view of a STACKIT project. It wraps the
// official SDK, and gives it key, endpoints and client explicitly, so that
// nothing in the environment or the home folder has any effect.
package project
