package grammar

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
)

// Count is a <count>: a Gomega matcher of an int.
type Count struct {
	types.GomegaMatcher
	text string
}

func (c Count) String() string { return c.text }

// ParseCount reads a <count>.
func ParseCount(text string) (Count, error) {
	text = strings.ToLower(text)
	comparison, amount := "==", strings.TrimPrefix(text, "exactly ")
	if rest, ok := strings.CutPrefix(text, "at least "); ok {
		comparison, amount = ">=", rest
	} else if rest, ok := strings.CutPrefix(text, "at most "); ok {
		comparison, amount = "<=", rest
	}
	n, err := strconv.Atoi(digits(amount))
	if err != nil {
		return Count{}, fmt.Errorf("%q is not a count: write one like no, 2, at least 2 or at most 2", text)
	}
	if comparison == ">=" && n == 0 {
		return Count{}, errors.New(`"at least 0" is always true: write "at least 1" or "no"`)
	}
	return Count{gomega.BeNumerically(comparison, n), text}, nil
}

// ParseNumber reads a <number> or an <ordinal>, from 1 up to a limit.
func ParseNumber(text string, limit int) (int, error) {
	n, err := strconv.Atoi(strings.TrimRight(digits(strings.ToLower(text)), "stndrh"))
	if err != nil || n < 1 || n > limit {
		return 0, fmt.Errorf("%q must be a number from 1 to %d", text, limit)
	}
	return n, nil
}

// digits turns the small numbers that steps write as words into digits.
func digits(amount string) string {
	switch amount {
	case "no":
		return "0"
	case "a", "an", "one":
		return "1"
	}
	return amount
}

// AllowsNone reports whether zero is such a count, so that a claim with it holds of an empty world.
func (c Count) AllowsNone() bool {
	if c.GomegaMatcher == nil {
		return false
	}
	matched, _ := c.Match(0) // Zero is a number, so it can be compared.
	return matched
}
