package script

import (
	"fmt"
	"time"
)

// Within lets time pass until a check holds, and fails if it does not within a limit.
func (s *Scene) Within(limit time.Duration, holds Check) error {
	unmet, err := s.Await(limit, holds)
	if unmet != nil {
		return fmt.Errorf("it still does not hold after %s\n%w", limit, unmet)
	}
	return err
}

// Await lets time pass until a check holds, or a limit is reached. Unmet is why the check still does not hold.
// The other error is a mistake in the check, or a failure of the scenario on the way. At most one is set.
func (s *Scene) Await(limit time.Duration, holds Check) (unmet, err error) {
	err = s.World.Pass(limit, func() bool {
		unmet = holds(s)
		return unmet == nil || IsMistake(unmet)
	})
	switch {
	case err != nil:
		return nil, err
	case IsMistake(unmet):
		return nil, unmet
	}
	return unmet, nil
}

// Throughout lets time pass, and fails if a check does not hold at first and after every change.
func (s *Scene) Throughout(duration time.Duration, holds Check) error {
	if err := holds(s); err != nil {
		return err
	}
	s.ShortWaits.CutShort = s.ShortWaits.CutShort || s.World.Pacer.Shortens(duration)
	began, blame := s.World.Clock.Now(), s.Blame()
	release := s.World.Judge.Uphold(func() error {
		if err := holds(s); err != nil {
			return blame(fmt.Errorf("it stopped holding after %s\n%w", s.World.Clock.Now().Sub(began).Round(time.Millisecond), err))
		}
		return nil
	})
	defer release()
	return s.World.Pass(duration, nil)
}
