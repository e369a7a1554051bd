package trace

import (
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strings"
)

// pieceSize is how much of a credential gives it away. No other text has so much of one by chance.
const pieceSize = 16

// longWord also matches escapes, so that no word starts inside one and redacting keeps JSON valid.
var longWord = regexp.MustCompile(`\\u[0-9a-f]{4}|\\.|[\w+/-]{16,}=*`)

// credentialMasker hides the credentials, and every word that has a piece of one: messages cut
// values short, and a Secret holds them in base64.
func credentialMasker(credentials []string) func(string) string {
	var pairs []string
	pieces := map[string]bool{}
	addPieces := func(text string) {
		for i := range len(text) - pieceSize + 1 {
			pieces[text[i:i+pieceSize]] = true
		}
	}
	for _, credential := range credentials {
		// A key is quoted in its key file, that in a message, and the message in a trace.
		for form, depth := credential, 0; depth <= 3; form, depth = escaped(form), depth+1 {
			pairs = append(pairs, form, redacted)
		}
		addPieces(credential)
		// Its base64 depends on where it starts within the encoded text.
		for _, form := range []string{credential, escaped(credential)} {
			for skip := range min(3, len(form)) {
				addPieces(base64.StdEncoding.EncodeToString([]byte(form[skip:])))
			}
		}
	}
	whole := strings.NewReplacer(pairs...)
	hasPiece := func(text string) bool {
		for i := range len(text) - pieceSize + 1 {
			if pieces[text[i:i+pieceSize]] {
				return true
			}
		}
		return false
	}
	return func(text string) string {
		// Looking for a piece is many times quicker than finding the words.
		if text = whole.Replace(text); !hasPiece(text) {
			return text
		}
		return longWord.ReplaceAllStringFunc(text, func(word string) string {
			if hasPiece(word) {
				return redacted
			}
			return word
		})
	}
}

func escaped(text string) string {
	quoted, _ := json.Marshal(text) // Strings always marshal.
	return string(quoted[1 : len(quoted)-1])
}
