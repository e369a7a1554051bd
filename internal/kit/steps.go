package kit

import (
	"fmt"
	"strings"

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
			if run == nil {
				a.Refuse(fmt.Errorf("the Bind of the step %q returned no Action", step.Wording))
			}
			return func(s *script.Scene) error { return run(s.Context, (*world.World)(s.Handle())) }
		}
		d := script.Definition{Wording: step.Wording, Help: step.Help, Example: step.Example}
		if step.Assertion {
			d.Assert = func(a *script.Args) script.Check {
				holds := bind(a)
				return func(s *script.Scene) error { return s.Handle().Assert(func() error { return holds(s) }) }
			}
		} else {
			// Nothing tells which of a user's errors are claims, so all count as such.
			d.Act = func(a *script.Args) script.Action { return script.AsClaim(bind(a)) }
		}
		definitions = append(definitions, d)
	}
	return definitions
}

// CheckStep finds the mistakes in the declaration of a user's step.
func CheckStep(step steps.Step) error {
	has := func(placeholder string) bool { return strings.Contains(step.Wording, placeholder) }
	switch {
	case step.Wording == "" || step.Bind == nil:
		return fmt.Errorf("the step %q needs both a Wording and a Bind", step.Wording)
	case !balanced(step.Wording):
		return fmt.Errorf("the brackets of the step %q do not pair up: [ ] marks an optional part, and ( | ) alternatives", step.Wording)
	case has("<object>") && has("<resource>"):
		return fmt.Errorf(`the step %q cannot have both <object> and <resource>, which may end in "for <object>" itself: use <name>`, step.Wording)
	}
	return nil
}

// balanced reports whether each bracket of a wording is closed by one of its own sort.
func balanced(wording string) bool {
	var open []rune
	for _, r := range wording {
		switch r {
		case '(':
			open = append(open, ')')
		case '[':
			open = append(open, ']')
		case ')', ']':
			if len(open) == 0 || open[len(open)-1] != r {
				return false
			}
			open = open[:len(open)-1]
		}
	}
	return len(open) == 0
}

// SceneOf gives the step of a built-in kit more of a scenario than the public API does.
func SceneOf(w *world.World) *script.Scene { return (*script.Handle)(w).Scene() }

// ControllersOf returns a family within the scenario, by its name. The operator must be InProcess.
func ControllersOf(w *world.World, family string) inprocess.Controllers {
	return SceneOf(w).World.Operator.Driver.(*inprocess.Driver).Controllers(family)
}
