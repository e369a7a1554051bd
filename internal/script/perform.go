package script

import "github.com/seatrial/seatrial/internal/trace"

// Perform does one step and lets the world settle.
func (s *Scene) Perform(index int) error {
	s.Announce(index)
	return s.Follow(s.Act())
}

// Announce makes a step the running one, and puts it into the trace.
func (s *Scene) Announce(index int) {
	step := s.Scenario.Steps[index]
	s.Current = index
	s.World.Judge.Record(&trace.Entry{Type: trace.Step, Actor: trace.Scenario, Text: step.Keyword + " " + step.Text})
}

// Act does the step that was last announced. It is read only now, when its variables have their values.
func (s *Scene) Act() error {
	run, err := s.Script.Bind(s.Scenario.Steps[s.Current])
	if err != nil {
		return err
	}
	return run(s)
}

// Follow gives the verdict on a step that came to err, and lets the world settle.
func (s *Scene) Follow(err error) error {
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
