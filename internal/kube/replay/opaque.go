package replay

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"
)

// class is a sort of opaque value.
type class byte

const (
	uid class = iota
	version
	instant
)

// shortestVersion keeps a small number in a user's data from being taken for a resource version.
const shortestVersion = 10

// markers are the texts that come before an opaque UID or version.
var markers = []struct {
	text  []byte
	class class
}{
	{[]byte(`uid":"`), uid},
	// managedFields name an owner reference by its UID, in JSON within JSON.
	{[]byte(`uid\":\"`), uid},
	{[]byte(`resourceVersion":"`), version},
}

// timeLayout is the one in which Kubernetes writes times. Such a time is opaque wherever it stands.
const timeLayout = "2006-01-02T15:04:05Z"

// has reports whether a value is well-formed. One that is not could be refused, so it is not opaque.
func (c class) has(value []byte) bool {
	switch c {
	case uid:
		return len(value) == len(uuid.Nil.String()) && uuid.Validate(string(value)) == nil
	case version:
		_, err := strconv.ParseUint(string(value), 10, 63)
		return err == nil && len(value) >= shortestVersion
	}
	// Schemas use the year 1970 as a default, which must not be confused with a time in a request.
	if !bytes.HasPrefix(value, []byte("20")) {
		return false
	}
	_, err := time.Parse(timeLayout, string(value))
	return err == nil
}

// span is the place of an opaque value in a text.
type span struct {
	start, end int
	class      class
}

// findOpaque returns the opaque values in JSON, in order.
func findOpaque(text []byte) (spans []span) {
	for _, m := range markers {
		for _, start := range endsOf(text, m.text) {
			length := bytes.IndexAny(text[start:], `"\`)
			if length > 0 && m.class.has(text[start:start+length]) {
				spans = append(spans, span{start, start + length, m.class})
			}
		}
	}
	for _, end := range endsOf(text, []byte("Z")) {
		if start := end - len(timeLayout); start >= 0 && instant.has(text[start:end]) {
			spans = append(spans, span{start, end, instant})
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	return spans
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
