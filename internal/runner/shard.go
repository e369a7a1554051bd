package runner

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/internal/feature"
)

// Shard is one of several even parts of a list. The zero value is the whole.
// It is a flag value, written I/N with I from 1 to N.
type Shard struct{ index, count int }

// Has reports whether the item at a place in the list is in this part.
// Neighbours, which tend to cost alike, go to different parts.
func (s Shard) Has(place int) bool { return s.count == 0 || place%s.count == s.index }

// Of returns this part of the scenarios.
func (s Shard) Of(scenarios []feature.Scenario) (part []feature.Scenario) {
	for place, sc := range scenarios {
		if s.Has(place) {
			part = append(part, sc)
		}
	}
	return part
}

// Set reads I/N.
func (s *Shard) Set(text string) error {
	before, after, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(strings.TrimSpace(before))
	count, errCount := strconv.Atoi(strings.TrimSpace(after))
	if errIndex != nil || errCount != nil || index < 1 || index > count {
		return fmt.Errorf("write I/N with I from 1 to N, such as 1/%d", max(count, 2))
	}
	s.index, s.count = index-1, count
	return nil
}

func (s Shard) String() string {
	if s.count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.index+1, s.count)
}

// Type names the value in a command's help.
func (Shard) Type() string { return "I/N" }
