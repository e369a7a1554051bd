package hunt

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/endstate"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/trace"
)

// maxLines is the most that a finding's file should have.
const maxLines = 19

// reproduce writes a finding's scenario and runs it from its file, which then gives the finding its outcome.
// If the short form does not fail alike, the trial is written as it was run. An error means that the harness could not do its job.
func (h *hunter) reproduce(f *finding) error {
	if f.static {
		return nil
	}
	h.options.Progress("running each finding again from its file")
	whole := newDraft(h.engine, f.outcome, h.options.Out)
	if f.class.isAboveLine() {
		whole.footer = f.witness.comment()
	}
	for n, d := range []draft{whole.shortened(f.subject), whole} {
		path, made, err := d.save(f.name)
		var saved []feature.Scenario
		if err == nil {
			saved, err = runner.Load(h.engine, feature.Selection{Paths: []string{path}})
		}
		if err != nil {
			f.notes = append(f.notes, "its scenario cannot be written: "+brief(err.Error()))
			f.outcome.Unsaved = "Feature: Finding\n" + explore.Gherkin(f.outcome.WithoutSecrets().Scenario, "")
			return nil
		}
		again := h.runWithoutReplay(saved[0])
		switch isLast := n == 1; {
		case again.Status == runner.Failed && f.failsAlike(again):
			f.outcome = again
			return nil
		case again.Status == runner.Skipped:
			f.notes = append(f.notes, "the hunt ended before its scenario could be run again")
		case isLast:
			f.notes = append(f.notes, "it did not fail alike when run again, so the operator depends on something that the seed does not fix, such as the order of a map")
		default:
			for _, path := range made {
				_ = os.Remove(path) // A file that stays does no harm.
			}
			continue
		}
		f.outcome.Scenario, f.outcome.Steps = saved[0], d.results()
		f.outcome.Failure.Step = slices.IndexFunc(d.lines, func(l line) bool { return l.status == runner.Failed })
		return again.Err
	}
	return nil
}

// runWithoutReplay spares a scenario that is expected to fail the run with replay, which would only have to be confirmed.
func (h *hunter) runWithoutReplay(sc feature.Scenario) runner.Outcome {
	settings := h.options.Settings
	settings.NoReplay = true
	return h.pool.Run(sc, settings, h.options.Timeout)
}

// failsAlike compares a run of a finding's file with the trial that it was written from.
func (f *finding) failsAlike(again runner.Outcome) bool {
	return diagnose(again).name == diagnose(f.outcome).name
}

// draft is a finding's scenario on its way to a file.
type draft struct {
	source feature.Scenario
	lines  []line
	folder string
	// footer is a comment for the end of the file, or nothing.
	footer string
	// beside holds the manifests that go into files of their own, by name.
	beside map[string]string
}

// line is a step, and what it did in the run that failed.
type line struct {
	feature.Step
	status runner.Status
	// file is the path in its text, if any.
	file string
	// idle marks a claim that held at once, and so had no effect on the run.
	idle bool
}

// newDraft has the steps of a failed run. If a step failed, it ends with the last that was begun.
func newDraft(engine explore.Engine, o runner.Outcome, folder string) draft {
	d := draft{source: o.Scenario, folder: folder}
	d.source.Tags = slices.DeleteFunc(slices.Clone(o.Scenario.Tags), func(tag string) bool { return strings.HasPrefix(tag, "@rule-") })
	if o.Settings.Seed != runner.DefaultSeed {
		// A seed of the scenario's own comes later, and so wins.
		d.source.Tags = slices.Insert(d.source.Tags, 0, fmt.Sprint("@seed-", o.Settings.Seed))
	}
	begun := slices.DeleteFunc(slices.Clone(entriesOf(o)), func(e *trace.Entry) bool { return e.Type != trace.Step })
	// Steps that a trial added share a line. With a number each, what Relax says of them can be told apart.
	d.source.Steps = slices.Clone(o.Scenario.Steps)
	for n := range d.source.Steps {
		d.source.Steps[n].Line = n
	}
	parts := engine.Relax(d.source)
	keyword := "Given"
	for n, s := range d.source.Steps {
		// After a broken invariant the later steps stay, since the scenario must also pass once the defect is fixed.
		if o.Failure.ByStep && n >= len(begun) {
			break
		}
		if s.Keyword != "And" && s.Keyword != "But" {
			keyword = s.Keyword
		}
		s.Keyword = keyword
		l := line{Step: s, status: o.Steps[n].Status}
		for _, part := range parts {
			if part.Line == n {
				l.file = part.File
				l.idle = part.Role == relaxed.Wait && l.status == runner.Passed && n+1 < len(begun) && begun[n].At == begun[n+1].At
			}
		}
		d.lines = append(d.lines, l)
	}
	return d
}

// shortened leaves out only what cannot make the scenario unfair. To drop an action or a wait could give a scenario
// that fails in the same words for an operator with no defect. Subject is the row that matters in a table of the world.
func (d draft) shortened(subject string) draft {
	d.lines = slices.DeleteFunc(slices.Clone(d.lines), func(l line) bool {
		return l.Text == wholeWorld && l.status != runner.Failed || comparesWorld(l.Step) && l.idle
	})
	for n, l := range d.lines {
		if (l.Text == wholeWorld || l.Text == partOfWorld) && subject != "" {
			d.lines[n].Text = partOfWorld
			d.lines[n].Table = [][]string{endstate.Header, {subject, strings.Join(factsOf(subject, l.Table), endstate.FactSeparator)}}
		}
	}
	d.beside = map[string]string{}
	for n, l := range d.lines {
		if d.isLong() && l.DocString != nil && strings.HasSuffix(l.Text, "I apply:") {
			name := fmt.Sprintf("manifest-%s.yaml", digest(l.DocString.Content))
			d.beside[name] = l.DocString.Content + "\n"
			d.lines[n].Text, d.lines[n].DocString = fmt.Sprintf("%s %q", strings.TrimSuffix(l.Text, ":"), name), nil
		}
	}
	if d.isLong() {
		d.lines = slices.DeleteFunc(d.lines, func(l line) bool { return l.idle })
	}
	return d
}

func (d draft) isLong() bool {
	text, _ := d.text("") // An error comes again when it is saved.
	return strings.Count(text, "\n") > maxLines
}

func (d draft) results() (results []runner.StepResult) {
	for _, l := range d.lines {
		results = append(results, runner.StepResult{Status: l.status})
	}
	return results
}

func (d draft) text(title string) (string, error) {
	sc, previous := d.source, ""
	sc.Name, sc.Steps = duringLine.ReplaceAllString(sc.Name, ""), nil
	for _, l := range d.lines {
		step, err := l.Moved(l.file, filepath.Dir(sc.Path), d.folder)
		if err != nil {
			return "", err
		}
		if l.Keyword == previous {
			step.Keyword = "And"
		}
		sc.Steps, previous = append(sc.Steps, step), l.Keyword
	}
	return "Feature: " + title + explore.Gherkin(sc, "") + d.footer, nil
}

var notInName = regexp.MustCompile(`[^a-z]+`)

// save returns the path of the feature file, and of each file that it had to make. It changes no file that is there already.
func (d draft) save(title string) (path string, made []string, err error) {
	text, err := d.text(title)
	if err != nil {
		return "", nil, err
	}
	if err := os.MkdirAll(d.folder, 0o755); err != nil {
		return "", nil, err
	}
	for name, content := range d.beside {
		isNew, err := create(filepath.Join(d.folder, name), content)
		if err != nil {
			return "", made, err
		}
		if isNew {
			made = append(made, filepath.Join(d.folder, name))
		}
	}
	stem := filepath.Join(d.folder, fmt.Sprintf("%.60s-%s", strings.Trim(notInName.ReplaceAllString(strings.ToLower(title), "-"), "-"), digest(title)))
	path = stem + ".feature"
	for part := 2; ; part++ {
		isNew, err := create(path, text)
		if isNew {
			made = append(made, path)
		}
		if !errors.Is(err, fs.ErrExist) {
			return path, made, err
		}
		path = fmt.Sprintf("%s-%d.feature", stem, part)
	}
}

// create makes a file, unless it is there with that content. With any other content the error is fs.ErrExist.
func create(path, content string) (isNew bool, _ error) {
	if there, err := os.ReadFile(path); err == nil && string(there) == content {
		return false, nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return false, err
	}
	_, err = file.WriteString(content)
	return true, errors.Join(err, file.Close())
}

func digest(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }
