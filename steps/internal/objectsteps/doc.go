// Package objectsteps holds the steps that write Kubernetes objects of any kind, and the assertions about them.
package objectsteps
