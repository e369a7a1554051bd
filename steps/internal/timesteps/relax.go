package timesteps

import (
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/script"
)

// relaxStanding waits for the assertion, which a fault may delay, and then holds the rest of the trial to it.
func relaxStanding(a *script.Args, step feature.Step) []relaxed.Line {
	assertion, step := a.CutPrefix(step)
	lines := a.Relax(assertion, step)
	if len(lines) == 0 {
		// It counts calls, and a fault rightly brings more of them. The explorer says that it is dropped.
		return []relaxed.Line{{Step: step, Role: relaxed.Uphold, Optional: true}}
	}
	standing := lines[0]
	standing.Role = relaxed.Uphold
	return append(lines, standing)
}

func relaxWithin(a *script.Args, step feature.Step) []relaxed.Line {
	limit := a.Duration()
	lines := script.RelaxAssertion(a, step)
	for n := range lines {
		lines[n].Duration = limit
	}
	if len(lines) == 0 {
		// It waited for a call. What follows may count on that much having happened.
		return []relaxed.Line{{Step: feature.Step{Line: step.Line}, Role: relaxed.Pass, Duration: limit}}
	}
	return lines
}

func relaxFor(a *script.Args, step feature.Step) []relaxed.Line {
	time := script.KeepOnlyTime(a, step)
	return append(script.RelaxAssertion(a, step), time...)
}
