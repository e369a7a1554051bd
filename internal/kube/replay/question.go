package replay

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"slices"
)

// Inputs are all that decides an answer.
type Inputs struct {
	// Context has to match exactly. It holds all but the two documents: the user, the method, the URL and so on.
	Context []byte
	// Stored is the JSON of the object that the request is about, or nil if there is none. Body is the request's.
	Stored, Body []byte
	// WallTime is the one time that the API server is made to show in this run. It is required.
	WallTime string
}

// Question is a request, with its opaque values set apart.
type Question struct {
	inputs Inputs
	key    key
	// values are the opaque ones, in the order in which they first appear.
	values []value
}

type key [sha256.Size]byte

type value struct {
	text  string
	class class
	// uses counts the places in which it was found as an opaque value.
	uses int
	// pinned means that it also stands somewhere else, such as in a name. It is then part of the key.
	pinned bool
}

// NewQuestion reads a request. It keeps the inputs, which must not change.
func NewQuestion(inputs Inputs) *Question {
	q := &Question{inputs: inputs, values: []value{{text: inputs.WallTime, class: instant}}}
	keyed := make([]byte, 0, len(inputs.Context)+len(inputs.Stored)+len(inputs.Body))
	add := func(number int, text []byte) {
		keyed = binary.AppendVarint(keyed, int64(number))
		keyed = binary.AppendVarint(keyed, int64(len(text)))
		keyed = append(keyed, text...)
	}
	const noValue = -1
	add(noValue, inputs.Context)
	for _, text := range [][]byte{inputs.Stored, inputs.Body} {
		from := 0
		for _, s := range findOpaque(text) {
			add(q.use(string(text[s.start:s.end]), s.class), text[from:s.start])
			from = s.end
		}
		add(noValue, text[from:])
	}
	for n := range q.values {
		v := &q.values[n]
		v.pinned = q.count(v.text) > v.uses
		if v.pinned {
			add(n, []byte(v.text))
		}
		add(q.countEarlier(*v), nil)
	}
	q.key = sha256.Sum256(keyed)
	return q
}

// use notes a place in which a value was found, and returns the value's index.
func (q *Question) use(text string, of class) int {
	at := q.indexOf(text)
	if at < 0 {
		at = len(q.values)
		q.values = append(q.values, value{text: text, class: of})
	}
	q.values[at].uses++
	return at
}

func (q *Question) indexOf(text string) int {
	return slices.IndexFunc(q.values, func(v value) bool { return v.text == text })
}

// countEarlier returns the place of a time among the others, since a validation rule may compare two.
func (q *Question) countEarlier(than value) (count int) {
	for _, v := range q.values {
		if than.class == instant && v.class == instant && v.text < than.text {
			count++
		}
	}
	return count
}

// count returns how often a text occurs in the inputs.
func (q *Question) count(text string) int {
	part := []byte(text)
	return bytes.Count(q.inputs.Context, part) + bytes.Count(q.inputs.Stored, part) + bytes.Count(q.inputs.Body, part)
}
