package script

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/seatrial/seatrial/internal/script/grammar"
)

// Schedule says when a fault fires. The zero value means every time, until recovery.
type Schedule struct {
	// Skip is how many occasions it lets by first, and Times how many it then fires on. Zero times means no limit.
	Skip, Times int
	duration    time.Duration
}

// Once reads the step's <ordinal>, if it has one.
func (a *Args) Once() Schedule {
	if a.Has("ordinal") {
		return Schedule{Skip: a.Number("ordinal", math.MaxInt32) - 1, Times: 1}
	}
	return Schedule{Times: 1}
}

// HowOften reads a <how often>, which begins at the step's <ordinal>.
func (a *Args) HowOften() Schedule {
	when := a.Once()
	switch {
	case a.Has("duration"):
		when.Times, when.duration = 0, a.PositiveDuration()
	case a.Has("number"):
		when.Times = a.Number("number", math.MaxInt32)
	case a.Chose("twice"):
		when.Times = 2
	case !a.Chose("once") && !a.Has("ordinal"):
		when.Times = 0
	}
	return when
}

// Until returns when a fault that begins now ends. The zero time means that it has no duration.
func (w Schedule) Until(s *Scene) time.Time {
	if w.duration == 0 {
		return time.Time{}
	}
	return s.World.Clock.Now().Add(w.duration)
}

// Period reads a <duration>, or a bare unit as in "per minute".
func (a *Args) Period() time.Duration {
	if !a.Has("unit") {
		return a.PositiveDuration()
	}
	duration, err := grammar.ParseDuration("1 " + a.Value("unit"))
	a.Refuse(err)
	return duration
}

// Status reads the STATUS of an HTTP error.
func (a *Args) Status() int {
	status, err := strconv.Atoi(a.Value("STATUS"))
	if err != nil || status < 400 || status > 599 {
		a.Refuse(fmt.Errorf("%s is not an HTTP error status: use one from 400 to 599", a.Value("STATUS")))
	}
	return status
}
