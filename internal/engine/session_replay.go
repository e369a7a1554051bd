package engine

import (
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/trace"
)

// Parts splits a step that the session has performed, as Engine.Relax does.
func (s *Session) Parts(step feature.Step) []relaxed.Line {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.scene.Script.RelaxStep(step)
}

// LastStepChanged reports whether the latest step itself changed an object or a resource, even if it then failed.
func (s *Session) LastStepChanged() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.scene.World.Trace.Backward() {
		if e.Type == trace.Step {
			break
		}
		if e.Actor == trace.Scenario && (e.Type == trace.Change || e.Type == trace.Resource) {
			return true
		}
	}
	return false
}
