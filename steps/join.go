package steps

import (
	"fmt"
	"sync/atomic"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

func joinSteps() []step {
	return []step{{
		wording: `the node of <object> (does not join|joins)`,
		help: "With `does not join`, a Machine's server runs and never becomes a Node, as when its bootstrap fails. It must come before " +
			"the server runs, and fails the scenario if it never keeps a Node out. `joins` lifts it.",
		example: `the node of Machine "demo-worker-0" does not join`,
		act: func(a *args) action {
			machine, joins := a.objectOfKind("Machine"), a.Chose("joins")
			return func(s *scene) error {
				key, err := s.narrow(machine)
				switch {
				case err != nil:
					return err
				case !joins:
					keepNodeOut(s, key)
				case !s.LetNodeJoin(key):
					return mistaken(fmt.Errorf("nothing keeps the node of %s out: `joins` only lifts an earlier `does not join`", key))
				}
				return nil
			}
		},
	}}
}

func keepNodeOut(s *scene, machine object.Key) {
	var fired atomic.Bool
	text := s.scenario.Steps[s.current].Text
	s.mustApply(fired.Load, "the Node had joined already, or its server did not run while the fault was in force")
	s.KeepNodeOut(machine, func() {
		// The kubelet tries again at every change of any server, which the trace need not repeat.
		if fired.CompareAndSwap(false, true) {
			s.Record(&trace.Entry{Type: trace.Fault, Actor: trace.Scenario, Text: text})
		}
	})
}
