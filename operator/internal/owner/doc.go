// Package owner finds the Cluster API objects that an infrastructure object belongs to.
package owner
