package steps

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/seatrial/seatrial/internal/script/grammar"
)

// schedule says when a fault fires. The zero value means every time, until recovery.
type schedule struct {
	skip, times int
	duration    time.Duration
}

// once reads the step's <ordinal>, if it has one.
func (a *args) once() schedule {
	if a.has("ordinal") {
		return schedule{skip: a.number("ordinal", math.MaxInt32) - 1, times: 1}
	}
	return schedule{times: 1}
}

// howOften reads a <how often>, which begins at the step's <ordinal>.
func (a *args) howOften() schedule {
	when := a.once()
	switch {
	case a.has("duration"):
		when.times, when.duration = 0, a.span()
	case a.has("number"):
		when.times = a.number("number", math.MaxInt32)
	case a.Chose("twice"):
		when.times = 2
	case !a.Chose("once") && !a.has("ordinal"):
		when.times = 0
	}
	return when
}

func (w schedule) until(s *scene) time.Time {
	if w.duration == 0 {
		return time.Time{}
	}
	return s.Now().Add(w.duration)
}

// period reads a <duration>, or a bare unit as in "per minute".
func (a *args) period() time.Duration {
	if !a.has("unit") {
		return a.span()
	}
	duration, err := grammar.ParseDuration("1 " + a.Value("unit"))
	a.refuse(err)
	return duration
}

func (a *args) status() int {
	status, err := strconv.Atoi(a.Value("STATUS"))
	if err != nil || status < 400 || status > 599 {
		a.refuse(fmt.Errorf("%s is not an HTTP error status: use one from 400 to 599", a.Value("STATUS")))
	}
	return status
}
