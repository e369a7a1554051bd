package steps

import (
	"context"

	"github.com/seatrial/seatrial/harness/world"
)

// Step is an addition to the vocabulary.
type Step struct {
	// Wording is written as the manual shows it. It may have [optional parts], (one|of) several, "QUOTED" texts
	// in capitals, and one each of <name>, <number>, <duration>, <count>, and <object> or <resource>.
	// That of a step with a doc string or a table ends in a colon.
	Wording string
	Help    string
	// Example is a step's text, and on further lines its doc string or table.
	Example string
	// Assertion is true if the step only looks. It can then follow "within", "for" and "from now on".
	Assertion bool
	// Bind reads all the arguments and returns what the step does. Lint calls it too, with no world.
	Bind func(Args) Action
}

// Action is what a step does. An error fails the step.
type Action func(context.Context, *world.World) error
