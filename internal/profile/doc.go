// Package profile reads operator profiles: the files that say how to run an
// unmodified controller manager as a child process or a container.
package profile
