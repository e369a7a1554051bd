// Package profile reads operator profiles: the files that say how to run an
// unmodified controller manager as a child process or a container.
//
// [Load] finds a profile's mistakes, each with its file and line. A [Fence] is what one cloud demands
// of a profile and of the operator's objects, so that the operator cannot reach the real cloud.
package profile
