// Package engine checks and runs scenarios for one subject. It is what the runner, the explorer and the commands call.
//
// An [Engine] checks a scenario with no control plane, and starts workers, each of which owns one.
// A worker gives each scenario a new world, performs its steps, and then reaches the verdict from the
// steps, the invariants, the closing checks and the scenario's tags. A [Session] is a world that stays
// up instead, and takes its steps from a person, one at a time.
package engine
