// Package relaxed describes a scenario with its deadlines taken out.
//
// An exploration adds faults to a scenario, and a fault may rightly make things take longer. So each
// step is first split into lines that say what it does, what it waits for, and what time it lets pass.
// The steps know how to split themselves, and the explorer builds its trials from the lines.
package relaxed

import (
	"time"

	"github.com/seatrial/seatrial/internal/feature"
)

// Role is what a Line is for.
type Role int

// The roles.
const (
	Act    Role = iota // the step does something
	Wait               // the step is an assertion, with no prefix
	Pass               // time goes by; the step has no text
	Uphold             // the step is an assertion, with no prefix, that must hold from here on
)

// Line is a step of a scenario, or a part of one.
type Line struct {
	feature.Step
	Role Role
	// Duration is how long to Pass, or how long the scenario allowed for a Wait.
	Duration time.Duration
	// Optional marks a Wait or an Act that may come to nothing under faults, and an Uphold that cannot bind a trial.
	Optional bool
	// File is a path in the text that is relative to the feature file. Unset means none.
	File string
}
