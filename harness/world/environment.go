package world

import (
	"net/http"

	"github.com/seatrial/seatrial/harness/clock"
)

// Environment is what controllers must use to keep in step with the scenario.
type Environment struct {
	Clock clock.Clock
	// Jitter returns seeded numbers in [0, 1).
	Jitter func() float64
	// Transport reaches the fake cloud, and nothing beyond this machine.
	Transport http.RoundTripper
	// WatchFilter is the label value to confine the controllers to. Unset means none.
	WatchFilter string
}

// Claim tells the invariants about a resource. With the zero value, an object
// may have one resource of the kind, which must go with it.
type Claim struct {
	// Role tells apart the resources of one kind that an object may have.
	Role string
	// ClusterWide marks a resource that belongs to the whole cluster, whichever object made it.
	ClusterWide bool
	// Retained marks a resource that a spec says to keep.
	Retained bool
}
