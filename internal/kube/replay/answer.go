package replay

import (
	"bytes"
	"net/http"
	"slices"

	"github.com/google/uuid"
)

// Answer is what the API server replied to a request, and what it stored for it.
type Answer struct {
	Status int
	Header http.Header
	Body   []byte
	// Path is the object's key in etcd, if there are States.
	Path string
	// States holds the JSON that was stored for the object, in order. Nil stands for its removal.
	States [][]byte
}

// pattern is an answer with gaps. The gaps are numbered through the question's values, and then through the new ones.
type pattern struct {
	status int
	header http.Header
	body   *template
	path   string
	states []*template
	// made holds the class of each value that the API server made up.
	made []class
	size int
}

// template is a text with gaps. Nil stands for no text.
type template struct {
	text []byte
	gaps []gap
}

type gap struct {
	span
	value int
}

// patternMaker turns one answer into a pattern.
type patternMaker struct {
	question *Question
	pattern  pattern
	made     []string
	// unsure is set if the answer holds a value that a later run could not fill in rightly.
	unsure bool
}

// patternOf returns nil for an answer that is not to be given again.
func patternOf(q *Question, a Answer) *pattern {
	// The map, the key and the list of the memory take about that much.
	const overhead = 1024
	m := &patternMaker{question: q, pattern: pattern{status: a.Status, header: a.Header.Clone(), path: a.Path, size: overhead}}
	for _, state := range a.States {
		m.pattern.states = append(m.pattern.states, m.templateOf(state, true))
	}
	if last := len(a.States) - 1; last >= 0 && bytes.Equal(a.States[last], a.Body) {
		m.pattern.body = m.pattern.states[last]
	} else {
		m.pattern.body = m.templateOf(a.Body, false)
	}
	if m.unsure {
		return nil
	}
	return new(m.pattern)
}

func (m *patternMaker) templateOf(text []byte, isStored bool) *template {
	if text == nil {
		return nil
	}
	t := &template{text: bytes.Clone(text)}
	filled := map[string]int{}
	for _, s := range findOpaque(text) {
		found := string(text[s.start:s.end])
		if number, isGap := m.numberOf(found, s.class, isStored); isGap {
			t.gaps = append(t.gaps, gap{s, number})
			filled[found]++
		}
	}
	// A value that was copied to a place where it is not looked for, such as a message, would stay as it is in this run.
	isCopied := func(found string) bool { return bytes.Count(text, []byte(found)) > filled[found] }
	isLoose := func(v value) bool { return !v.pinned && isCopied(v.text) }
	if slices.ContainsFunc(m.question.values, isLoose) || slices.ContainsFunc(m.made, isCopied) {
		m.unsure = true
	}
	const gapSize = 32
	m.pattern.size += len(t.text) + gapSize*len(t.gaps)
	return t
}

// numberOf returns the gap for a value in an answer. It reports false if the value is the same in every run.
func (m *patternMaker) numberOf(found string, of class, isStored bool) (number int, isGap bool) {
	q := m.question
	if at := q.indexOf(found); at >= 0 {
		return at, true
	}
	if of == instant || q.count(found) > 0 {
		return 0, false
	}
	if !slices.Contains(m.made, found) {
		isNewObject := of == uid && q.inputs.Stored == nil && !slices.Contains(m.pattern.made, uid)
		isNewVersion := of == version && isStored
		m.unsure = m.unsure || !isNewObject && !isNewVersion
		m.made = append(m.made, found)
		m.pattern.made = append(m.pattern.made, of)
	}
	return len(q.values) + slices.Index(m.made, found), true
}

// fill returns the answer for a question with the pattern's key.
func (p *pattern) fill(q *Question, newVersion func() string) Answer {
	values := make([]string, 0, len(q.values)+len(p.made))
	for _, v := range q.values {
		values = append(values, v.text)
	}
	for _, of := range p.made {
		if of == uid {
			values = append(values, uuid.NewString())
		} else {
			values = append(values, newVersion())
		}
	}
	a := Answer{Status: p.status, Header: p.header.Clone(), Body: p.body.fill(values), Path: p.path}
	for _, state := range p.states {
		a.States = append(a.States, state.fill(values))
	}
	return a
}

func (t *template) fill(values []string) []byte {
	if t == nil {
		return nil
	}
	text, from := make([]byte, 0, len(t.text)), 0
	for _, g := range t.gaps {
		text = append(text, t.text[from:g.start]...)
		text = append(text, values[g.value]...)
		from = g.end
	}
	return append(text, t.text[from:]...)
}
