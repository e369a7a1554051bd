// Package outside holds the parts of running an operator in another process that
// need no world: the process, its log, and telling which object a cloud call is for.
package outside
