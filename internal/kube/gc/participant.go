package gc

import "github.com/seatrial/seatrial/internal/loop"

// Collectors keeps a Collector at work in each of a scenario's API servers. It is a loop.Participant.
type Collectors struct {
	loop.NoTimers
	Loop *loop.Loop

	all []*Collector
}

// Add adds the collector of another API server.
func (c *Collectors) Add(collector *Collector) { c.all = append(c.all, collector) }

// Deliver books a sweep wherever one may be needed.
func (c *Collectors) Deliver() error {
	for _, collector := range c.all {
		if collector.needsSweep() {
			c.Loop.Schedule(collector, 0)
		}
		if collector.takeRefusal() {
			c.Loop.Schedule(collector, retryInterval)
		}
	}
	return nil
}
