package kit

import (
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/driver/inprocess"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/steps"
)

// define turns steps that were written against the public API into definitions like the built-in ones.
func define(own []steps.Step) (definitions []script.Definition) {
	for _, step := range own {
		bind := func(a *script.Args) func(*script.Scene) error {
			run := step.Bind(steps.Args(script.NewArgsHandle(a)))
			return func(s *script.Scene) error {
				return run(s.Context, (*world.World)(script.NewHandle(s, step.Assertion)))
			}
		}
		d := script.Definition{Wording: step.Wording, Help: step.Help, Example: step.Example}
		if step.Assertion {
			d.Assert = func(a *script.Args) script.Check { return bind(a) }
		} else {
			// Nothing tells which of a user's errors are claims, so all count as such.
			d.Act = func(a *script.Args) script.Action { return script.AsClaim(bind(a)) }
		}
		definitions = append(definitions, d)
	}
	return definitions
}

// SceneOf gives the step of a built-in kit more of a scenario than the public API does.
func SceneOf(w *world.World) *script.Scene { return (*script.Handle)(w).Scene() }

// ControllersOf returns a family within the scenario, by its name. The operator must be InProcess.
func ControllersOf(w *world.World, family string) inprocess.Controllers {
	return SceneOf(w).World.Operator.Driver.(*inprocess.Driver).Controllers(family)
}
