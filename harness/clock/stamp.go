package clock

import (
	"regexp"
	"time"
)

var timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)`)

// ReplaceWallTimes replaces each RFC 3339 time in text that lies between since
// and now on the wall clock, as one that a library took from time.Now does.
func ReplaceWallTimes(text []byte, since time.Time, with string) []byte {
	from, to := since.Truncate(time.Second), time.Now()
	return timestamp.ReplaceAllFunc(text, func(found []byte) []byte {
		t, err := time.Parse(time.RFC3339, string(found))
		if err != nil || t.Before(from) || t.After(to) {
			return found
		}
		return []byte(with)
	})
}
