// Package process runs an operator as an ordinary process or container, which reads the wall clock.
//
// The operator works at its own pace, but the world still does one thing at a time. Its ways to
// the API server, to the cloud and from the API server's webhooks all lead through proxies in this
// package. Each proxy hands the request to the inbox, where it waits until the world's goroutine
// takes it. The events of its watches wait there too.
//
// Nothing says when such an operator has finished, or for which object it is calling. The
// driver takes it to be idle after a short time without any sign of work, and ties a call to
// an object by the names and IDs in it.
package process
