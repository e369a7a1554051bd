package report

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/seatrial/seatrial/internal/folder"
	"github.com/seatrial/seatrial/internal/runner"
)

// Traces writes each scenario's trace into the folder as soon as it has run, as
// FILE-LINE-HASH.jsonl. The hash is of the feature file's path, so a name depends
// on nothing else that is selected. Repeats add -run2, -run3 and so on.
func Traces(dir string) runner.Reporter { return traces(dir) }

type traces string

func (t traces) Begin(int) error { return traceError(folder.Prepare(string(t))) }

func (t traces) Report(o runner.Outcome) error {
	if o.Trace == nil {
		return nil
	}
	out, err := create(filepath.Join(string(t), traceName(o)), traceStart)
	if err != nil {
		return traceError(err)
	}
	buffered := bufio.NewWriter(out)
	_, err = o.Trace.WriteTo(buffered)
	return traceError(errors.Join(err, buffered.Flush(), out.Close()))
}

func (traces) End(runner.Summary) error { return nil }

var notInName = regexp.MustCompile(`[^\pL\pN]+`)

func traceName(o runner.Outcome) string {
	sc := o.Scenario
	stem := notInName.ReplaceAllString(strings.TrimSuffix(path.Base(sc.Path), path.Ext(sc.Path)), "_")
	hash := sha256.Sum256([]byte(sc.Path))
	name := fmt.Sprintf("%.48s-%d-%x", stem, sc.Line, hash[:6])
	if o.Repeat > 0 {
		name += fmt.Sprintf("-run%d", o.Repeat+1)
	}
	return name + ".jsonl"
}

func traceError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write traces: %w", err)
}
