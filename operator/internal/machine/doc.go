// Package machine holds the phases and look-ups around Machines that are the same on every cloud.
package machine
