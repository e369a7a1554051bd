package script

import "github.com/seatrial/seatrial/internal/trace"

// Perform does one step and lets the world settle. It is BeginStep, RunStep and FinishStep, which godog calls one by one.
func (s *Scene) Perform(index int) error {
	s.BeginStep(index)
	return s.FinishStep(s.RunStep())
}

// BeginStep makes a step the running one, and puts it into the trace.
func (s *Scene) BeginStep(index int) {
	step := s.Scenario.Steps[index]
	s.Current = index
	s.World.Judge.Record(&trace.Entry{Type: trace.Step, Actor: trace.Scenario, Text: step.Keyword + " " + step.Text})
}

// RunStep does the step that was last begun. It is read only now, when its variables have their values.
func (s *Scene) RunStep() error {
	run, err := s.Script.Bind(s.Scenario.Steps[s.Current])
	if err != nil {
		return err
	}
	return run(s)
}

// FinishStep gives the verdict on a step that returned err. If it has not failed, the world then settles.
func (s *Scene) FinishStep(err error) error {
	defer s.checkDowntime()
	switch {
	case s.World.Judge.Err() != nil:
		// What stopped the world is the cause of whatever the step then saw.
		return s.World.Judge.Err()
	case err != nil:
		return s.Blame()(err)
	}
	return s.World.Settle()
}
