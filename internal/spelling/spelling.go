// Package spelling measures how far a mistyped word is from a known one.
package spelling

import (
	"strings"
	"unicode"
)

// Distance counts the letters to add, drop, change or swap with a neighbour
// to turn a into b. Letter case is ignored.
func Distance(a, b string) int {
	s, t := []rune(strings.ToLower(a)), []rune(strings.ToLower(b))
	older, old, row := make([]int, len(t)+1), make([]int, len(t)+1), make([]int, len(t)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(s); i++ {
		older, old, row = old, row, older
		row[0] = i
		for j := 1; j <= len(t); j++ {
			change := old[j-1]
			if s[i-1] != t[j-1] {
				change++
			}
			row[j] = min(change, old[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && s[i-1] == t[j-2] && s[i-2] == t[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(t)]
}

// Slip returns the known word that a word looks like a mistyping of, if there is one.
// Words that differ only in their digits are taken to be different on purpose, as
// demo-cp-0 and demo-cp-1 are. So is a word that is itself among the known ones.
func Slip(word string, known []string) (meant string, found bool) {
	allowed := 1
	if len(word) >= longWord {
		allowed = 2
	}
	for _, other := range known {
		if other == word {
			return "", false
		}
		if withoutDigits(other) == withoutDigits(word) {
			continue
		}
		if distance := Distance(word, other); distance < allowed || distance == allowed && !found {
			meant, found, allowed = other, true, distance
		}
	}
	return meant, found
}

// longWord is the length from which two slips still leave a word recognisable.
const longWord = 8

func withoutDigits(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, word)
}
