package faketest

import (
	"encoding/json"
	"maps"
	"slices"
)

var oddities = []json.RawMessage{
	[]byte(`null`), []byte(`""`), []byte(`[]`), []byte(`{}`), []byte(`[null]`), []byte(`[{}]`), []byte(`0`), []byte(`-1`),
	[]byte(`9223372036854775807`), []byte(`true`), []byte(`"::/0"`), []byte(`"0.0.0.0/32"`), []byte(`"[::1]:0"`), []byte(`"-"`),
}

// spoiler puts an odd value at one place in a JSON body. Changing bytes at
// random seldom does, since it breaks the syntax first. The zero value changes nothing.
type spoiler struct{ place, oddity int }

func (s spoiler) spoil(body string) string {
	var tree any
	if s.place == 0 || json.Unmarshal([]byte(body), &tree) != nil {
		return body
	}
	spoilt, _ := json.Marshal(s.walk(tree)) // It has just been read from JSON.
	return string(spoilt)
}

func (s *spoiler) walk(value any) any {
	s.place--
	if s.place == 0 {
		return oddities[s.oddity%len(oddities)]
	}
	switch v := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(v)) {
			v[name] = s.walk(v[name])
		}
	case []any:
		for n := range v {
			v[n] = s.walk(v[n])
		}
	}
	return value
}
