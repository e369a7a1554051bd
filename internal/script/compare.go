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
	return mismatchError{count.String(), fmt.Sprintf("%d: %s", actual, listFirst(names, actual))}
}

// mostListed is how many things a message names.
const mostListed = 6

// ListSome lists the first few names.
func ListSome(names []string) string { return listFirst(names, len(names)) }

// listFirst is ListSome for a number of things, of which the names need hold only the first mostListed.
func listFirst(names []string, total int) string {
	if total > mostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:mostListed], ", "), total-mostListed)
	}
	return strings.Join(names, ", ")
}
