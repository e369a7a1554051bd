package stackit

import (
	"cmp"
	"encoding/json"
	"regexp"
	"time"
)

const maxThreshold = 1_000_000

// secondsPattern is the API's only form of a duration. Go's "1m0s" is not in it.
var secondsPattern = regexp.MustCompile(`^-?(?:0|[1-9][0-9]{0,11})(?:\.[0-9]{1,9})?s$`)

// checkHealthCheck validates a pool's check, which the fake stores and never carries out.
func checkHealthCheck(doc json.RawMessage) error {
	var check struct {
		Interval, IntervalJitter, Timeout    *string
		HealthyThreshold, UnhealthyThreshold *int
	}
	if len(doc) > 0 && json.Unmarshal(doc, &check) != nil {
		return invalid("activeHealthCheck must be an object, with strings for durations and integers for thresholds")
	}
	return cmp.Or(
		checkSeconds("interval", check.Interval),
		checkSeconds("intervalJitter", check.IntervalJitter),
		checkSeconds("timeout", check.Timeout),
		checkThreshold("healthyThreshold", check.HealthyThreshold),
		checkThreshold("unhealthyThreshold", check.UnhealthyThreshold),
	)
}

// checkIdleTimeout validates a listener's options for TCP or for UDP.
func checkIdleTimeout(doc json.RawMessage, most time.Duration) error {
	var options struct{ IdleTimeout *string }
	if len(doc) > 0 && json.Unmarshal(doc, &options) != nil {
		return invalid("the options of a listener must be an object, with a string for idleTimeout")
	}
	if err := checkSeconds("idleTimeout", options.IdleTimeout); err != nil || options.IdleTimeout == nil {
		return err
	}
	if timeout, err := time.ParseDuration(*options.IdleTimeout); err != nil || timeout > most {
		return invalid("idleTimeout must be at most %.0fs", most.Seconds())
	}
	return nil
}

func checkSeconds(field string, value *string) error {
	if value != nil && !secondsPattern.MatchString(*value) {
		return invalid("%s must be in seconds, such as 60s, and %q is not", field, *value)
	}
	return nil
}

func checkThreshold(field string, value *int) error {
	if value != nil && (*value < 1 || *value > maxThreshold) {
		return invalid("%s must be from 1 to %d", field, maxThreshold)
	}
	return nil
}
