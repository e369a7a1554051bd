// Package capture turns dumps of Kubernetes objects into a scenario that rebuilds them.
//
// It names no controller family. A kit's member that is a [Surveyor] says what
// the IDs in its kinds imply about its cloud.
package capture
