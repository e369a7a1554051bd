// Package pending remembers the creates that may have made something no read has shown yet.
// While one is pending, an empty read does not prove that there is nothing to adopt or delete,
// and the create is not sent again.
//
// The notes are kept in an annotation. Unlike the status, that survives a move and a restore,
// and can be written whenever the finalizer can. The object's status.pendingCreates is a copy.
package pending
