package explore

import (
	"time"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// Engine is a runner.Engine that can take the deadlines out of a scenario.
type Engine interface {
	runner.Engine
	// Relax is called only for a scenario in which Check finds no mistake.
	Relax(feature.Scenario) []Line
	// ExpectsFailure reports whether such a scenario is a known failure.
	ExpectsFailure(feature.Scenario) bool
}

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
