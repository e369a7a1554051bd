// Package reportflags holds the flags that ask for report files, on the command line and under go test.
package reportflags

import (
	"errors"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/seatrial/seatrial/internal/harness/report"
	"github.com/seatrial/seatrial/internal/harness/runner"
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

func sameFile(a, b string) bool { return a != "" && filepath.Clean(a) == filepath.Clean(b) }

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
