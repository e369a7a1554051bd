package report

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/seatrial/seatrial/internal/runner"
)

// file is a report that is written whole when the run ends.
type file struct {
	output
	// encode gets one list of outcomes for each feature file, all in the plan's order.
	encode func(w io.Writer, features [][]runner.Outcome) error

	outcomes []runner.Outcome
}

func (f *file) Report(o runner.Outcome) error {
	o.Trace = nil
	f.outcomes = append(f.outcomes, o)
	return nil
}

func (f *file) End(s runner.Summary) error {
	if s.Refused {
		return f.abandon()
	}
	slices.SortFunc(f.outcomes, func(a, b runner.Outcome) int { return cmp.Compare(a.Index, b.Index) })
	var features [][]runner.Outcome
	place := map[string]int{}
	for _, o := range f.outcomes {
		i, known := place[o.Scenario.Path]
		if !known {
			i, features = len(features), append(features, nil)
			place[o.Scenario.Path] = i
		}
		features[i] = append(features[i], o)
	}
	return f.wrap(errors.Join(f.encode(f.out, features), f.out.Close()))
}
