package source

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize bounds a feature file, a profile, and each file that one of them names.
const MaxFileSize = 4 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode returns UTF-8 with no byte order mark, and with lines that end in \n.
// An error comes with the number of its line, or zero.
func Decode(raw []byte) (text []byte, number int, err error) {
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), raw); err != nil {
		return nil, 0, err
	}
	text = []byte(lineEnds.Replace(string(text)))
	for line := range bytes.Lines(text) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, number, errors.New("this is not UTF-8 text; save the file with the encoding UTF-8")
		}
		if bytes.IndexByte(line, 0x1b) >= 0 {
			return nil, number, errors.New("this line holds a terminal's colour codes; remove them")
		}
	}
	return text, 0, nil
}
