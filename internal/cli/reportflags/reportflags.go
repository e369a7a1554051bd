// Package reportflags holds the flags that ask for report files, on the command line and under go test.
package reportflags

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
)

// Flags are the paths asked for.
type Flags struct {
	junit, cucumber, html, trace string
}

// AddTo defines the flags.
func (f *Flags) AddTo(flags *pflag.FlagSet) {
	flags.StringVar(&f.junit, "junit", "", "write a JUnit XML report to `FILE`")
	flags.StringVar(&f.cucumber, "cucumber", "", "write a Cucumber JSON report to `FILE`")
	flags.StringVar(&f.html, "html", "", "write an HTML report, with a timeline for each scenario, to `FILE`")
	flags.StringVar(&f.trace, "trace", "", "write one JSON Lines trace a scenario into `DIR`")
}

// Named finds the report files in a command line that cannot be parsed. A parser stops at the first mistake, which may come before them.
func Named(words []string) *Flags {
	var f Flags
	paths := map[string]*string{"--junit": &f.junit, "--cucumber": &f.cucumber, "--html": &f.html}
	for n, word := range words {
		name, value, joined := strings.Cut(word, "=")
		switch path := paths[name]; {
		case word == "--":
			return &f
		case path != nil && joined:
			*path = value
		case path != nil && n+1 < len(words):
			*path = words[n+1]
		}
	}
	return &f
}

// Clear empties the reports of an earlier run, so that none outlives a run that is refused.
func (f *Flags) Clear() {
	for _, path := range []string{f.junit, f.cucumber, f.html} {
		report.Clear(path)
	}
}

// Validate refuses two reports in one file.
func (f *Flags) Validate() error {
	switch {
	case sameFile(f.junit, f.cucumber):
		return errors.New("--junit and --cucumber need a file each")
	case sameFile(f.html, f.junit), sameFile(f.html, f.cucumber):
		return errors.New("--html needs a file of its own")
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errFirst := filepath.Abs(a)
	second, errSecond := filepath.Abs(b)
	return a != "" && errFirst == nil && errSecond == nil && first == second
}

// Reporters returns one for each report that was asked for.
func (f *Flags) Reporters(rerun report.Rerun) []runner.Reporter {
	var reports []runner.Reporter
	if f.trace != "" {
		reports = append(reports, report.Traces(f.trace))
	}
	if f.junit != "" {
		reports = append(reports, report.JUnit(f.junit, rerun))
	}
	if f.cucumber != "" {
		reports = append(reports, report.Cucumber(f.cucumber, rerun))
	}
	if f.html != "" {
		reports = append(reports, report.HTML(f.html, rerun))
	}
	return reports
}
