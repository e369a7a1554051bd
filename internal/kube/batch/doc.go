// Package batch starts processes that take turns with each other, and so gain
// nothing from being woken promptly.
package batch
