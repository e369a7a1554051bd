// Package object names Kubernetes objects of any kind and reads the fields
// that the Cluster API contract gives them all.
package object
