package script

import (
	"fmt"
	"time"
)

func (s *Scene) Within(limit time.Duration, holds Check) error {
	var last error
	if err := s.World.Pass(limit, func() bool { last = holds(s); return last == nil || IsMistake(last) }); err != nil {
		return err
	}
	if IsMistake(last) {
		return last
	}
	if last != nil {
		return fmt.Errorf("it still does not hold after %s\n%w", limit, last)
	}
	return nil
}

func (s *Scene) Throughout(duration time.Duration, holds Check) error {
	if err := holds(s); err != nil {
		return err
	}
	s.ShortWaits.CutShort = s.ShortWaits.CutShort || s.World.Pacer.Shortens(duration)
	began, blame := s.World.Clock.Now(), s.Blame()
	defer s.World.Judge.Uphold(func() error {
		if err := holds(s); err != nil {
			return blame(fmt.Errorf("it stopped holding after %s\n%w", s.World.Clock.Now().Sub(began).Round(time.Millisecond), err))
		}
		return nil
	})()
	return s.World.Pass(duration, nil)
}
