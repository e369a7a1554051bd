package explore

import (
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/runner"
)

// Engine is a runner.Engine that can take the deadlines out of a scenario.
type Engine interface {
	runner.Engine
	// Relax is called only for a scenario in which Check finds no mistake.
	Relax(feature.Scenario) []relaxed.Line
	// ExpectsFailure reports whether such a scenario is a known failure.
	ExpectsFailure(feature.Scenario) bool
}
