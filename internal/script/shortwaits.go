package script

import "time"

// ShortWaits finds the claims that were watched for less time than they say, because of a profile's maxWait.
type ShortWaits struct {
	// Standing is set once there is a "from now on", which every later wait is for.
	Standing bool
	// afterStep is one more than the index of the latest step that was a shortened wait.
	afterStep int
	// CutShort is set once a claim has depended on a shortened wait.
	CutShort bool
}

// NoteWait notes that time is about to pass in a step that makes no claim of its own.
func (s *Scene) NoteWait(duration time.Duration) {
	if s.World.Pacer.Shortens(duration) {
		s.ShortWaits.afterStep = s.Current + 1
		s.ShortWaits.CutShort = s.ShortWaits.CutShort || s.ShortWaits.Standing
	}
}

// noteInstantClaim notes an assertion with no prefix. Straight after a wait, it is a claim about that wait.
func (s *Scene) noteInstantClaim() {
	if s.Current > 0 && s.ShortWaits.afterStep == s.Current {
		s.ShortWaits.CutShort = true
	}
}
