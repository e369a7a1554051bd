package secrets

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// span is a range of bytes in a text, without its end.
type span struct{ start, end int }

// normalizer gives a text the same form however often it has been quoted, wrapped or
// indented. It decodes the escapes of JSON and Go, and drops backslashes, spaces and
// control characters.
type normalizer struct {
	// literal makes it take no letter for part of an escape, as in DOMAIN\name.
	literal bool
	// track makes it fill origins, which has the source of each byte of the result.
	track   bool
	origins []span
	// sawEscape is set once it has taken a letter for part of an escape.
	sawEscape bool
}

func normalize(text string) string {
	return string(new(normalizer).append(nil, []byte(text)))
}

func isKept(b byte) bool { return b > ' ' && b != '\\' }

func (n *normalizer) append(normal, text []byte) []byte {
	for at := 0; at < len(text); {
		start := at
		for at < len(text) && text[at] == '\\' {
			at++
		}
		if at == len(text) {
			break
		}
		decoded, size := text[at:at+1], 1
		if at > start && !n.literal && strings.IndexByte("abfnrtvxuU", text[at]) >= 0 {
			decoded, size = unescape(text[at:])
			n.sawEscape = true
		}
		at += size
		for _, b := range decoded {
			if !isKept(b) {
				continue
			}
			normal = append(normal, b)
			if n.track {
				n.origins = append(n.origins, span{start, at})
			}
		}
	}
	return normal
}

// unescape decodes the escape whose letter begins a text, and says how many bytes it takes up.
func unescape(text []byte) (decoded []byte, size int) {
	var digits int
	switch text[0] {
	case 'x':
		digits = 2
	case 'u':
		digits = 4
	case 'U':
		digits = 8
	default:
		return nil, 1
	}
	code, ok := hexNumber(text[1:], digits)
	if !ok {
		return text[:1], 1
	}
	size = 1 + digits
	if text[0] == 'x' {
		return []byte{byte(code)}, size
	}
	if utf16.IsSurrogate(code) {
		second := size
		for second < len(text) && text[second] == '\\' {
			second++
		}
		if second > size && second < len(text) && text[second] == 'u' {
			if low, ok := hexNumber(text[second+1:], digits); ok {
				code, size = utf16.DecodeRune(code, low), second+1+digits
			}
		}
	}
	return utf8.AppendRune(nil, code), size
}

func hexNumber(text []byte, digits int) (number rune, ok bool) {
	if len(text) < digits {
		return 0, false
	}
	parsed, err := strconv.ParseUint(string(text[:digits]), 16, 31)
	return rune(parsed), err == nil
}
