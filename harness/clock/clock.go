// Package clock is the time of a scenario, as controllers see it.
package clock

import "time"

// Clock tells the time in a scenario. It begins in 2025, and moves only when a step lets time pass.
// It is also a k8s.io/utils PassiveClock.
type Clock interface {
	Now() time.Time
	Since(time.Time) time.Duration
}
