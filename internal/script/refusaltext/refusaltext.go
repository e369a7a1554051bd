// Package refusaltext tells the reasons in one of the API server's refusals from what it only quotes.
//
// A refusal repeats the object's name, and often a whole part of the object. A scenario that looks
// for a word in it would find any word of its own manifest there, whatever the refusal was for.
package refusaltext

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

var (
	// objectName is how a refusal begins: Kind.group "name" is invalid, or resource "name" is forbidden.
	objectName = regexp.MustCompile(`"[^"]*" is (?:invalid|forbidden)`)
	valueLabel = regexp.MustCompile(`(?:Invalid|Unsupported|Duplicate) value: `)
	// undecodable comes before the complaint about a document with an unknown field or a value of the wrong type.
	undecodable = regexp.MustCompile(`(?s)^.*(strict decoding error: .*)|^failed to create typed patch object \([^)]*\): (.*)`)
)

// Malformed returns the complaint, if the API server refused a document because it could not read it.
func Malformed(message string) (complaint string, malformed bool) {
	found := undecodable.FindStringSubmatch(message)
	if found == nil {
		return "", false
	}
	return found[1] + found[2], true
}

// Says reports whether a message has a text anywhere but wholly inside the object's name or a quoted object or list.
// A single value that a refusal quotes is the one at fault, so it counts.
func Says(message, text string) bool {
	quotes := quotesIn(message)
	for from := 0; from <= len(message); from++ {
		offset := strings.Index(message[from:], text)
		if offset < 0 {
			return false
		}
		from += offset
		if !inside(quotes, from, from+len(text)) {
			return true
		}
	}
	return false
}

type span struct{ from, to int }

func inside(spans []span, from, to int) bool {
	for _, s := range spans {
		if s.from <= from && to <= s.to {
			return true
		}
	}
	return false
}

func quotesIn(message string) (quotes []span) {
	if at := objectName.FindStringIndex(message); at != nil {
		quotes = append(quotes, span{at[0], strings.LastIndex(message[:at[1]], `"`) + 1})
	}
	for _, label := range valueLabel.FindAllStringIndex(message, -1) {
		quotes = append(quotes, span{label[1], label[1] + compositeLength(message[label[1]:])})
	}
	return quotes
}

// compositeLength returns the length of the object or list that a text begins with, or zero.
// The API server shows one as JSON, or as a string that holds JSON or Go's own form of a map.
func compositeLength(text string) int {
	if quoted, err := strconv.QuotedPrefix(text); err == nil {
		if strings.HasPrefix(quoted, `"{`) || strings.HasPrefix(quoted, `"map[`) {
			return len(quoted)
		}
		return 0
	}
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return 0
	}
	var value json.RawMessage
	if json.NewDecoder(strings.NewReader(text)).Decode(&value) != nil {
		return 0
	}
	return len(value)
}
