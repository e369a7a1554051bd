// Package oci is a fake OCI registry with one private repository, which can only
// be pulled from. It serves plain HTTP, and its blobs redirect to a second host.
package oci
