package document

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onsi/gomega/gcustom"
	"github.com/onsi/gomega/types"
)

// Contain returns a Gomega matcher of the objects that have all the wanted
// fields. Each wanted list item must match a different item, in any order. A
// null wants the field to be absent, and [] wants it empty or absent.
func Contain(wanted Fields) types.GomegaMatcher {
	return subset{gcustom.MakeMatcher(func(actual Fields) (bool, error) { return difference("", wanted, actual) == "", nil }), wanted}
}

type subset struct {
	types.GomegaMatcher
	wanted Fields
}

func (s subset) FailureMessage(actual any) string { return difference("", s.wanted, actual) }

// difference describes the first place where actual lacks what is wanted, or returns "".
func difference(path string, wanted, actual any) string {
	mismatch := func() string {
		found := "nothing"
		if actual != nil {
			found = Brief(actual)
		}
		return fmt.Sprintf("at %s\nexpected: %s\nactual:   %s", strings.TrimPrefix(path, "."), Brief(wanted), found)
	}
	switch w := wanted.(type) {
	case Fields:
		fields, ok := actual.(Fields)
		if !ok {
			return mismatch()
		}
		for _, name := range slices.Sorted(maps.Keys(w)) {
			if found := difference(path+"."+name, w[name], fields[name]); found != "" {
				return found
			}
		}
	case []any:
		items, isList := actual.([]any)
		notAList, notEmpty := !isList && actual != nil, len(w) == 0 && len(items) > 0
		if notAList || notEmpty || !pairOff(w, items) {
			return mismatch()
		}
	default:
		// As JSON, 1 and 1.0 are one number.
		if Show(wanted) != Show(actual) {
			return mismatch()
		}
	}
	return ""
}

// pairOff reports whether each wanted item can have an actual item to itself.
// Taking the first that fits is not enough: another may need it more.
func pairOff(wanted, actual []any) bool {
	fits := make([][]int, len(wanted))
	for w := range wanted {
		for a := range actual {
			if difference("", wanted[w], actual[a]) == "" {
				fits[w] = append(fits[w], a)
			}
		}
	}
	takenBy := map[int]int{}
	var assign func(w int, tried map[int]bool) bool
	assign = func(w int, tried map[int]bool) bool {
		for _, a := range fits[w] {
			if tried[a] {
				continue
			}
			tried[a] = true
			if other, taken := takenBy[a]; !taken || assign(other, tried) {
				takenBy[a] = w
				return true
			}
		}
		return false
	}
	for w := range wanted {
		if !assign(w, map[int]bool{}) {
			return false
		}
	}
	return true
}
