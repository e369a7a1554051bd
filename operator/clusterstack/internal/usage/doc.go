// Package usage tells which Clusters use a release, and which stack it belongs to.
package usage
