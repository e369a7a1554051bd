package seatrial

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/seatrial/seatrial/internal/cli/reportflags"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
)

// marker begins our part of a test binary's arguments. It ends the binary's own
// flags too, so ours need not be registered beside the user's.
const marker = "seatrial"

// arguments are the words after "go test -args seatrial".
type arguments struct {
	paths    []string
	seed     uint64
	seeded   bool
	strict   bool
	noReplay bool
	reports  reportflags.Flags
}

func parseArguments(words []string) (a arguments, err error) {
	flags := pflag.NewFlagSet(marker, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Uint64Var(&a.seed, "seed", runner.DefaultSeed, "the `NUMBER` that fixes the order of reconciles, the cloud's IDs and jitter")
	flags.BoolVar(&a.strict, "strict", false, "fail a scenario that has a warning, such as a quota that was never reached")
	flags.BoolVar(&a.noReplay, "no-replay", false, "send every write to the API server, also one that it has answered before")
	a.reports.AddTo(flags)
	if len(words) == 0 || words[0] != marker {
		return a, nil
	}
	reportflags.Named(words).Clear()
	if err := flags.Parse(words[1:]); err != nil {
		return a, fmt.Errorf("after -args %s: %w; it takes paths and\n%s", marker, err, flags.FlagUsages())
	}
	a.paths, a.seeded = flags.Args(), flags.Changed("seed")
	return a, a.reports.Validate()
}

// rerun is the command that runs a scenario of this test again, from the test's folder.
func (a arguments) rerun(t *testing.T) report.Rerun {
	command := report.Rerun{"go", "test", "-run", "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$", "-args", marker}
	if a.strict {
		command = append(command, "--strict")
	}
	if a.noReplay {
		command = append(command, "--no-replay")
	}
	return command
}
