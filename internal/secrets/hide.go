package secrets

import (
	"cmp"
	"slices"
	"strings"
)

// Redacted stands where a secret was.
const Redacted = "[redacted]"

// Hide returns a text without all that Find objects to, and without the values that it lets pass, too.
func (s *Set) Hide(text string) string {
	s.lock()
	defer s.mu.Unlock()
	return replace(text, s.appendHidden(nil, text, 0))
}

// HideInJSON is Hide for each string in JSON text, which stays valid.
func (s *Set) HideInJSON(text string) string {
	s.lock()
	defer s.mu.Unlock()
	var hidden []span
	// Most strings of a trace come again and again.
	clean := map[string]bool{}
	for at := 0; at < len(text); at++ {
		if text[at] != '"' {
			continue
		}
		start := at + 1
		for at = start; at < len(text) && text[at] != '"'; at++ {
			if text[at] == '\\' {
				at++
			}
		}
		content := text[start:min(at, len(text))]
		if len(content) < shortest || clean[content] {
			continue
		}
		before := len(hidden)
		hidden = s.appendHidden(hidden, content, start)
		clean[content] = len(hidden) == before
	}
	return replace(text, hidden)
}

// appendHidden adds the spans to hide of a text, which starts at offset within a longer one.
func (s *Set) appendHidden(hidden []span, text string, offset int) []span {
	var plain, encoded []span
	s.search(text, false, func(m match) {
		switch {
		case !s.applies(m.hide, m.piece):
		case m.encoding == "":
			plain = append(plain, m.span)
		default:
			encoded = append(encoded, m.span)
		}
	})
	for _, at := range merge(append(plain, wholeWords(text, merge(encoded))...)) {
		hidden = append(hidden, span{offset + at.start, offset + at.end})
	}
	return hidden
}

// wholeWords widens sorted spans to the base64 around them, of which nobody could tell what it holds.
func wholeWords(text string, spans []span) []span {
	isBase64 := func(at int) bool { return sextets[text[at]] != notBase64 }
	done := 0
	for i, at := range spans {
		start, end := at.start, max(at.end, done)
		for start > done && isBase64(start-1) {
			start--
		}
		// The word may begin with the end of an escape, which must stay whole.
		if start > 0 && start < at.start && text[start-1] == '\\' {
			_, size := unescape([]byte(text[start:min(at.start, start+len("U0001f600"))]))
			start += size
		}
		for end < len(text) && isBase64(end) {
			end++
		}
		for end < len(text) && text[end] == '=' {
			end++
		}
		spans[i], done = span{start, end}, end
	}
	return spans
}

// merge sorts spans, and joins those that touch.
func merge(spans []span) (merged []span) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for _, at := range spans {
		if last := len(merged) - 1; last >= 0 && at.start <= merged[last].end {
			merged[last].end = max(merged[last].end, at.end)
		} else {
			merged = append(merged, at)
		}
	}
	return merged
}

func replace(text string, hidden []span) string {
	if len(hidden) == 0 {
		return text
	}
	var result strings.Builder
	copied := 0
	for _, at := range hidden {
		result.WriteString(text[copied:at.start])
		result.WriteString(Redacted)
		copied = at.end
	}
	result.WriteString(text[copied:])
	return result.String()
}
