package script

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/onsi/gomega/types"

	"github.com/seatrial/seatrial/internal/script/grammar"
)

// Matches reports whether a Gomega matcher accepts a value.
func Matches[T any](matcher types.GomegaMatcher, actual T) bool {
	matched, err := matcher.Match(actual)
	return matched && err == nil
}

// ExpectCount compares a number with a <count>, and names some of what was counted.
func ExpectCount(count grammar.Count, actual int, names []string) error {
	if Matches(count, actual) {
		return nil
	}
	if len(names) == 0 {
		return mismatchError{count.String(), strconv.Itoa(actual)}
	}
	return mismatchError{count.String(), fmt.Sprintf("%d: %s", actual, ListSome(names))}
}

// ListSome lists the first few names.
func ListSome(names []string) string {
	const most = 6
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
