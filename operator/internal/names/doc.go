// Package names turns Kubernetes names into names and labels that a cloud accepts.
// Running clusters are found by these names, so the results must never change.
package names
