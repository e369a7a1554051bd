package explore

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/internal/harness/feature"
	"github.com/seatrial/seatrial/internal/harness/internal/folder"
	"github.com/seatrial/seatrial/internal/harness/runner"
)

// Cause is one way in which trials failed. They are the scenarios of one feature file.
type Cause struct {
	// First is the outcome of that file's first scenario.
	First runner.Outcome
	// Failures counts the trials.
	Failures int
}

// findings writes the failures, a file for each cause.
type findings struct {
	folder string
	seed   uint64
	files  []*findingFile
}

// fullSize is where a cause goes on in another file, well below the limit on a feature file.
const fullSize = 2 << 20

type findingFile struct {
	cause, header string
	// stem is the path without its ending, and parts counts the files begun.
	stem, path         string
	parts, lines, size int
	// written holds each scenario by its text, since several trials may shrink to one.
	written map[string]feature.Scenario
}

func newFindings(out string, seed uint64) (*findings, error) {
	f := &findings{folder: cmp.Or(out, "findings"), seed: seed}
	if out == "" {
		return f, nil
	}
	return f, findingError(folder.Prepare(out))
}

func findingError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write findings: %w", err)
}

// add returns a trial's outcome as that of a scenario in a file, and the number of its cause.
func (f *findings) add(t trial) (o runner.Outcome, cause int, err error) {
	text := t.cause()
	cause = slices.IndexFunc(f.files, func(file *findingFile) bool { return file.cause == text })
	if cause < 0 {
		file, err := f.create(t, text)
		if err != nil {
			return o, 0, findingError(err)
		}
		cause, f.files = len(f.files), append(f.files, file)
	}
	sc, err := f.standalone(t)
	if err != nil {
		return o, 0, findingError(err)
	}
	o = t.outcome
	o.Steps = o.Steps[:len(sc.Steps)]
	o.Scenario, err = f.files[cause].append(gherkin(sc, "Explored from "+t.source.Location()))
	return o, cause, findingError(err)
}

var notInName = regexp.MustCompile(`[^a-z]+`)

func (f *findings) create(t trial, cause string) (*findingFile, error) {
	failure := t.outcome.Failure
	title := "A trial fails"
	if at, byStep := t.blamed(); failure.Invariant != "" {
		title = "The invariant " + failure.Invariant + " is broken"
	} else if byStep && at.Table != nil {
		title = "The world ends up in another state"
	} else if byStep {
		title = "Never " + at.Text
	}
	name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(title), "-"), "-")
	digest := sha256.Sum256([]byte(cause))
	file := &findingFile{
		cause: cause, written: map[string]feature.Scenario{},
		stem:   filepath.Join(f.folder, fmt.Sprintf("%.60s-%x", name, digest[:4])),
		header: comment("", failure.Message) + "Feature: " + title + "\n",
	}
	return file, errors.Join(os.MkdirAll(f.folder, 0o755), file.begin())
}

func (file *findingFile) begin() error {
	file.path, file.lines, file.size = file.stem+".feature", strings.Count(file.header, "\n"), 0
	if file.parts++; file.parts > 1 {
		file.path = fmt.Sprintf("%s-%d.feature", file.stem, file.parts)
	}
	return os.WriteFile(file.path, []byte(file.header), 0o644)
}

// standalone returns a trial's scenario up to its failure, such that it runs alike from the folder.
func (f *findings) standalone(t trial) (feature.Scenario, error) {
	sc := t.outcome.Scenario
	sc.Steps = slices.Clone(sc.Steps)
	if at := t.outcome.Failure.Step; at >= 0 && t.active()[at].Role != Act {
		sc.Steps = sc.Steps[:at+1]
	}
	if f.seed != runner.DefaultSeed {
		// A seed of the scenario's own comes later, and so wins.
		sc.Tags = slices.Concat([]string{fmt.Sprint("@seed-", f.seed)}, sc.Tags)
	}
	for n, s := range t.active()[:len(sc.Steps)] {
		if s.File == "" || filepath.IsAbs(s.File) {
			continue
		}
		from, errFrom := filepath.Abs(f.folder)
		to, errTo := filepath.Abs(filepath.Join(filepath.Dir(sc.Path), s.File))
		relative, err := filepath.Rel(from, to)
		if err := errors.Join(errFrom, errTo, err); err != nil {
			return sc, err
		}
		sc.Steps[n].Text = strings.Replace(sc.Steps[n].Text, strconv.Quote(s.File), strconv.Quote(relative), 1)
	}
	return sc, nil
}

// append adds a scenario's text unless the file has it, and returns it with its lines there.
func (file *findingFile) append(text string) (feature.Scenario, error) {
	if sc, known := file.written[text]; known {
		return sc, nil
	}
	if file.size += len(text); file.size > fullSize {
		if err := file.begin(); err != nil {
			return feature.Scenario{}, err
		}
	}
	parsed, err := feature.Parse(file.path, []byte("Feature: Findings"+strings.Repeat("\n", file.lines)+text))
	if err != nil {
		return feature.Scenario{}, err
	}
	out, err := os.OpenFile(file.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return feature.Scenario{}, err
	}
	_, err = out.WriteString(text)
	file.written[text], file.lines = parsed[0], file.lines+strings.Count(text, "\n")
	return parsed[0], errors.Join(err, out.Close())
}
