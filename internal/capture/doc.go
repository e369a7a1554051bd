// Package capture turns dumps of Kubernetes objects into a scenario that rebuilds them.
//
// A scenario is meant to be shared, so it holds only the text that an [AllowList]
// names, and its notes say where its world differs from the dumped one.
//
// The package names no controller family. A kit's [Inferrer] says what
// the IDs in its kinds imply about its cloud.
package capture
