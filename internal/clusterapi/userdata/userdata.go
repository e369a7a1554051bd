// Package userdata finds a Machine's bootstrap data in what an operator sent to a cloud.
//
// The data seldom travels as it is. Providers compress it, encode it, fill in its template variables, or make it
// a part of a larger document, and each cloud has its own field for it. So the package looks for one word of the data,
// its marker, anywhere in a request, and looks again under every encoding that it finds there.
package userdata

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"net/url"
	"regexp"
	"strings"
)

const (
	// deepest is how many encodings may lie over one another, as in base64 in a multipart document in gzip in base64 in JSON.
	deepest = 8
	// mostDecoded bounds the bytes that one search looks through, whatever a small archive unpacks to.
	mostDecoded = 64 << 20
)

var (
	word = regexp.MustCompile(`[\w-]+`)
	// fleeting matches what a provider may drop or fill in: comments and template variables.
	fleeting = regexp.MustCompile(`(?m)^\s*#.*$|\{\{.*?\}\}|\$\{.*?\}`)

	webAddress = regexp.MustCompile(`https?://[^\s"'<>\\]+`)

	base64Run = regexp.MustCompile(`[\w+/-]{6,}`)
	// base64Lines matches base64 that is wrapped, as in MIME or a YAML block.
	base64Lines = regexp.MustCompile(`(?m)(?:^[ \t]*[\w+/=-]+\r?(?:\n|\z)){2,}`)
	plainBase64 = strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "", "\t", "", "\r", "", "\n", "")
)

// NewMarker returns a word for made-up bootstrap data, by which that of one owner is told from all others.
func NewMarker(owner string) string {
	hash := fnv.New32a()
	_, _ = io.WriteString(hash, owner) // A hash never fails.
	return fmt.Sprintf("join-the-cluster-%08x", hash.Sum32())
}

// CloudConfig returns made-up bootstrap data for an owner. It sets nothing up.
//
// Real data is long and begins with nothing secret, so an operator may safely log its first few dozen characters.
// The comment keeps those from being the whole of this data, which would break the invariant "secret".
func CloudConfig(owner string) string {
	return "#cloud-config\n# This bootstrap data is made up, and sets nothing up on a server.\nruncmd: [" + NewMarker(owner) + "]\n"
}

// Marker returns the longest word of some bootstrap data that no provider would change. It is empty if there is no word.
func Marker(data []byte) (longest string) {
	words := word.FindAll(fleeting.ReplaceAll(data, []byte(" ")), -1)
	if len(words) == 0 {
		words = word.FindAll(data, -1)
	}
	for _, found := range words {
		if len(found) > len(longest) {
			longest = string(found)
		}
	}
	return longest
}

// Carries reports whether a document has a marker in it, as it is or under JSON, URL encoding, base64 and gzip.
func Carries(document []byte, marker string) bool {
	s := &search{wanted: func(text []byte) bool { return bytes.Contains(text, []byte(marker)) }, shortest: len(marker), left: mostDecoded}
	return marker != "" && s.finds(document, 0)
}

// URLs returns those that a document has in it, under the same encodings. User data that is too large for
// a cloud is put into a store, and replaced by a pointer such as cloud-init's "#include" or Ignition's "source".
func URLs(document []byte) (all []string) {
	collect := func(text []byte) bool {
		if json.Valid(text) {
			return false // Its strings come next, without their escapes.
		}
		all = append(all, webAddress.FindAllString(string(text), -1)...)
		return false
	}
	(&search{wanted: collect, shortest: len("http://a"), left: mostDecoded}).finds(document, 0)
	return all
}

type search struct {
	wanted func(text []byte) bool
	// shortest is the length of the shortest text that can be wanted.
	shortest int
	left     int
}

func (s *search) finds(text []byte, depth int) bool {
	if s.wanted(text) {
		return true
	}
	s.left -= len(text)
	if depth == deepest || s.left <= 0 {
		return false
	}
	for _, inner := range s.decodings(text) {
		if len(inner) >= s.shortest && s.finds(inner, depth+1) {
			return true
		}
	}
	return false
}

// decodings returns all that a text may stand for.
func (s *search) decodings(text []byte) (inner [][]byte) {
	if archive, err := gzip.NewReader(bytes.NewReader(text)); err == nil {
		unpacked, err := io.ReadAll(io.LimitReader(archive, int64(s.left)))
		if err != nil {
			return nil // No server could unpack it either.
		}
		return [][]byte{unpacked}
	}
	if json.Valid(text) {
		return stringsOf(text)
	}
	if unescaped, err := url.PathUnescape(string(text)); err == nil && len(unescaped) < len(text) {
		return [][]byte{[]byte(unescaped)}
	}
	for _, run := range append(base64Lines.FindAll(text, -1), base64Run.FindAll(text, -1)...) {
		if decoded, err := base64.RawStdEncoding.DecodeString(plainBase64.Replace(string(run))); err == nil {
			inner = append(inner, decoded)
		}
	}
	return inner
}

func stringsOf(document []byte) (all [][]byte) {
	for decoder := json.NewDecoder(bytes.NewReader(document)); ; {
		token, err := decoder.Token()
		if err != nil {
			return all
		}
		if text, isString := token.(string); isString {
			all = append(all, []byte(text))
		}
	}
}
