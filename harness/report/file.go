package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/harness/runner"
)

// file is a report that is written whole when the run ends.
type file struct {
	kind, path string
	// encode gets one list of outcomes for each feature file, all in the plan's order.
	encode func(w io.Writer, features [][]runner.Outcome) error

	out      *os.File
	outcomes []runner.Outcome
}

// Begin empties the file, so that an earlier run's report cannot pass for this one's.
func (f *file) Begin(int) (err error) {
	if strings.EqualFold(filepath.Ext(f.path), ".feature") {
		return f.wrap(fmt.Errorf("it would overwrite %s; name the report's own file after the flag", f.path))
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o755); err != nil {
		return f.wrap(err)
	}
	f.out, err = os.Create(f.path)
	return f.wrap(err)
}

func (f *file) Report(o runner.Outcome) error {
	o.Trace = nil
	f.outcomes = append(f.outcomes, o)
	return nil
}

func (f *file) End(runner.Summary) error {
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

func (f *file) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write the %s report: %w", f.kind, err)
}
