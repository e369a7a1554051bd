package grammar

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/seatrial/seatrial/internal/clock"
)

const day = 24 * time.Hour

var units = map[string]time.Duration{
	"millisecond": time.Millisecond, "second": time.Second, "minute": time.Minute, "hour": time.Hour, "day": day,
}

// ParseDuration reads a <duration>.
func ParseDuration(text string) (time.Duration, error) {
	var length float64
	amount, unit, spelled := strings.Cut(strings.ToLower(text), " ")
	valid := false
	if spelled {
		number, err := strconv.ParseFloat(digits(amount), 64)
		size, known := units[strings.TrimSuffix(unit, "s")]
		length, valid = number*float64(size), err == nil && known
	} else if compact, err := time.ParseDuration(amount); err == nil {
		length, valid = float64(compact), true
	}
	switch {
	case length > float64(clock.Limit):
		return 0, fmt.Errorf("%q is longer than the %d days that a scenario can span", text, clock.Limit/day)
	case valid && length >= 0:
		return time.Duration(length), nil
	}
	return 0, fmt.Errorf(`%q is not a duration: write one like "45 seconds", "1 minute", "2 hours", "3 days" or "1m30s"`, text)
}
