// Package watch decides which events wake which objects. Waking too often is a
// bug as well: each needless pass calls the cloud and cuts a backoff short.
package watch
