// Package pending remembers, in an object's status, the creates that may have made something no read has shown yet.
// While one is pending, an empty read does not prove that there is nothing to adopt or delete.
package pending
