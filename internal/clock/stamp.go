package clock

import (
	"regexp"
	"time"
)

var timestamp = regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)`)

// ReplaceWallTimes replaces each RFC 3339 time in text that lies between since
// and now on the wall clock, as one that a library took from time.Now does.
func ReplaceWallTimes(text []byte, since time.Time, with string) []byte {
	from, to := since.Truncate(time.Second), time.Now()
	var replaced []byte
	copied := 0
	// Letting the pattern search takes many times as long.
	const firstDash, secondDash = len("2006"), len("2006-01")
	for at := 0; at+secondDash < len(text); at++ {
		if text[at+firstDash] != '-' || text[at+secondDash] != '-' {
			continue
		}
		found := timestamp.Find(text[at:])
		if t, err := time.Parse(time.RFC3339, string(found)); err == nil && !t.Before(from) && !t.After(to) {
			replaced, copied = append(append(replaced, text[copied:at]...), with...), at+len(found)
		}
		at += max(len(found)-1, 0)
	}
	return append(replaced, text[copied:]...)
}
