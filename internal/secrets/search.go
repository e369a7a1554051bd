package secrets

import (
	"bytes"
	"net/url"
	"regexp"
	"strconv"
)

// match is a piece of a secret in a text.
type match struct {
	span
	rule
	// piece is only valid until the search goes on.
	piece []byte
	// encoding names the outermost one. Empty means that the piece is in the clear, or quoted.
	encoding string
}

// mostEncodings lets a search see a Secret's stored form within base64.
const mostEncodings = 2

// searcher looks through texts for the pieces in an index.
type searcher struct {
	index *index
	// skipPublic leaves out certificates and public keys, which share their modulus with the private key.
	skipPublic bool
	// Each depth of decoding has buffers of its own, so that a search that finds nothing allocates nothing.
	normal, decoded [mostEncodings + 1][]byte
}

var (
	publicPEM      = regexp.MustCompile(publicBlock)
	byteList       = regexp.MustCompile(`\d{1,3}(?:(?:, ?| )\d{1,3}){7,}`)
	number         = regexp.MustCompile(`\d+`)
	percentEncoded = regexp.MustCompile(`[\w.~+-]*(?:%[0-9A-Fa-f]{2}[\w.~+-]*)+`)
)

// search reports each piece in a text that has been decoded depth times.
func (s *searcher) search(text []byte, depth int, found func(match)) {
	if len(text) < shortest {
		return
	}
	sawEscape := s.searchNormalized(text, normalizer{}, depth, found)
	if sawEscape {
		// The backslash may have been meant as itself.
		s.searchNormalized(text, normalizer{literal: true}, depth, found)
	}
	if depth > 0 {
		return
	}
	if mayHaveByteList(text) {
		s.searchEncoded(text, byteList, decodeByteList, "a list of bytes", found)
	}
	if bytes.IndexByte(text, '%') >= 0 {
		s.searchEncoded(text, percentEncoded, decodePercents, "URL encoding", found)
	}
}

func (s *searcher) searchNormalized(text []byte, n normalizer, depth int, found func(match)) (sawEscape bool) {
	normal := n.append(s.normal[depth][:0], text)
	s.normal[depth] = normal
	if s.skipPublic && bytes.Contains(normal, []byte("-----BEGIN")) {
		for _, block := range publicPEM.FindAll(normal, -1) {
			clear(block)
		}
	}
	report := func(m match) {
		if !n.track {
			n.track = true
			n.append(nil, text)
		}
		m.span = span{n.origins[m.start].start, n.origins[m.end-1].end}
		found(m)
	}
	s.index.find(normal, func(at span, r rule) { report(match{span: at, rule: r, piece: normal[at.start:at.end]}) })
	if depth < mostEncodings {
		s.searchBase64(normal, depth, report)
	}
	return n.sawEscape
}

const notBase64 = 0xff

// sextets has the value of each character of base64, in the standard alphabet and the one for URLs at once.
var sextets = func() (values [256]byte) {
	for b := range values {
		values[b] = notBase64
	}
	for value, b := range []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/") {
		values[b] = byte(value)
	}
	values['-'], values['_'] = values['+'], values['/']
	return values
}()

// searchBase64 decodes each run of base64's characters from each of its first four, as nothing says where the encoded text begins.
func (s *searcher) searchBase64(normal []byte, depth int, found func(match)) {
	for start := 0; start < len(normal); start++ {
		end := start
		for end < len(normal) && sextets[normal[end]] != notBase64 {
			end++
		}
		for from := start; from < start+4 && (end-from)*6 >= shortest*8; from++ {
			s.decoded[depth] = appendDecoded(s.decoded[depth][:0], normal[from:end])
			s.search(s.decoded[depth], depth+1, func(m match) {
				m.span, m.encoding = span{from + m.start*8/6, from + (m.end*8+5)/6}, "base64"
				found(m)
			})
		}
		start = end
	}
}

// appendDecoded decodes base64 of either alphabet and any length, which no one encoding of the library does.
func appendDecoded(decoded, run []byte) []byte {
	var held, count uint
	for _, b := range run {
		held, count = held<<6|uint(sextets[b]), count+6
		if count >= 8 {
			count -= 8
			decoded = append(decoded, byte(held>>count))
		}
	}
	return decoded
}

// searchEncoded decodes each match of a pattern, and reports a piece within as all of that match.
func (s *searcher) searchEncoded(text []byte, pattern *regexp.Regexp, decode func([]byte) []byte, encoding string, found func(match)) {
	for _, at := range pattern.FindAllIndex(text, -1) {
		s.search(decode(text[at[0]:at[1]]), 1, func(m match) {
			m.span, m.encoding = span{at[0], at[1]}, encoding
			found(m)
		})
	}
}

// mayHaveByteList is many times quicker than the pattern.
func mayHaveByteList(text []byte) bool {
	run := 0
	for _, b := range text {
		if b != ' ' && b != ',' && (b < '0' || b > '9') {
			run = 0
			continue
		}
		run++
		if run == 2*shortest {
			return true
		}
	}
	return false
}

// decodeByteList reads a []byte as fmt and logr print it.
func decodeByteList(list []byte) (decoded []byte) {
	for _, digits := range number.FindAll(list, -1) {
		value, _ := strconv.Atoi(string(digits)) // The pattern allows three digits.
		decoded = append(decoded, byte(value))
	}
	return decoded
}

func decodePercents(text []byte) []byte {
	decoded, _ := url.QueryUnescape(string(text)) // The pattern allows only whole escapes.
	return []byte(decoded)
}
