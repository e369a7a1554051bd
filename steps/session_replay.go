package steps

import (
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/trace"
)

// Parts splits a step that the session has performed, as Engine.Relax does.
func (s *Session) Parts(step feature.Step) []explore.Line {
	s.mu.Lock()
	defer s.mu.Unlock()
	a := &args{script: s.script, step: step}
	text := a.cutSite(a.expand(step.Text))
	if a.find(text) == nil {
		return nil
	}
	return a.relax(text, step)
}

// LastStepChanged reports whether the latest step itself changed an object or a resource, even if it then failed.
func (s *Session) LastStepChanged() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	entries := s.scene.Trace().Entries()
	for n := len(entries) - 1; n >= 0 && entries[n].Type != trace.Step; n-- {
		if e := entries[n]; e.Actor == trace.Scenario && (e.Type == trace.Change || e.Type == trace.Resource) {
			return true
		}
	}
	return false
}
