package replay

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"
)

// TimeFields are those whose times are opaque. That is untrue where a validation rule computes with one.
var TimeFields = []string{"lastTransitionTime", "lastUpdated"}

// class is a sort of opaque value.
type class byte

const (
	uid class = iota
	version
	instant
)

// shortestVersion keeps a small number in a user's data from being taken for a resource version.
const shortestVersion = 10

// marker is the text that comes before an opaque value.
type marker struct {
	text  []byte
	class class
}

var markers = func() []marker {
	all := []marker{
		{[]byte(`uid":"`), uid},
		// managedFields name an owner reference by its UID, in JSON within JSON.
		{[]byte(`uid\":\"`), uid},
		{[]byte(`resourceVersion":"`), version},
	}
	for _, field := range append([]string{"creationTimestamp", "deletionTimestamp"}, TimeFields...) {
		all = append(all, marker{[]byte(field + `":"`), instant})
	}
	return all
}()

// has reports whether a value is well-formed. One that is not would be refused, so it is not opaque.
func (c class) has(value string) bool {
	switch c {
	case uid:
		return len(value) == len(uuid.Nil.String()) && uuid.Validate(value) == nil
	case version:
		_, err := strconv.ParseUint(value, 10, 63)
		return err == nil && len(value) >= shortestVersion
	}
	// Schemas use the year 1970 as a default, which must not be confused with a time in a request.
	_, err := time.Parse("2006-01-02T15:04:05Z", value)
	return err == nil && value >= "2000"
}

// span is the place of an opaque value in a text.
type span struct {
	start, end int
	class      class
}

// findOpaque returns the opaque values in JSON, in order. The wall time is one wherever it stands.
func findOpaque(text []byte, wallTime string) (spans []span) {
	for _, m := range markers {
		for _, start := range endsOf(text, m.text) {
			length := bytes.IndexAny(text[start:], `"\`)
			if length > 0 && m.class.has(string(text[start:start+length])) {
				spans = append(spans, span{start, start + length, m.class})
			}
		}
	}
	for _, end := range endsOf(text, []byte(wallTime)) {
		spans = append(spans, span{end - len(wallTime), end, instant})
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	return slices.Compact(spans)
}

// endsOf returns where each occurrence of a part ends.
func endsOf(text, part []byte) (ends []int) {
	for end := 0; ; {
		at := bytes.Index(text[end:], part)
		if at < 0 {
			return ends
		}
		end += at + len(part)
		ends = append(ends, end)
	}
}
