// Seatrial runs Gherkin scenarios against a Cluster API operator, a real
// Kubernetes API server and a fake cloud, in virtual time.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/internal/cli/reportflags"
	"github.com/seatrial/seatrial/internal/cli/supervisor"
	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/kustomize"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
)

const (
	exitPassed  = 0
	exitFailed  = 1
	exitInput   = 2
	exitHarness = 3
)

func main() { os.Exit(supervisor.Run(execute, exitHarness)) }

// errFailed has been explained by the console already.
var errFailed = errors.New("a scenario failed")

func execute() int {
	tuneRuntime()
	kustomize.HideWarnings()
	// Whatever goes wrong before a command starts is a mistake in its usage.
	started := false
	root := &cobra.Command{
		Use:   "seatrial",
		Short: "Run Gherkin scenarios against a Cluster API operator and a fake cloud, in virtual time",
		Long: `Seatrial runs Gherkin scenarios against a Cluster API operator, a real Kubernetes
API server and a fake cloud, in virtual time.

Exit codes: 0 nothing failed, 1 a scenario failed, 2 bad usage or input,
3 the harness could not do its job.`,
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { started = true },
	}
	root.AddCommand(runCommand(), exploreCommand(), huntCommand(), conformCommand(), initCommand(), buildCommand(),
		captureCommand(), upCommand(), cloudCommand(), lintCommand(), lspCommand(), schemaCommand(), stepsCommand(), setupCommand(), versionCommand())

	command, err := root.ExecuteC()
	switch _, input := errors.AsType[*runner.InputError](err); {
	case err == nil && command == root && len(os.Args) == 1:
		return exitInput // a gate that forgot its command must not pass
	case err == nil:
		return exitPassed
	case errors.Is(err, errFailed):
		return exitFailed
	case !started:
		reportflags.Named(os.Args[1:]).Clear()
		fmt.Fprintf(os.Stderr, "seatrial: %v\nSee %s --help.\n", err, command.CommandPath())
		return exitInput
	case input:
		report.Mistakes(os.Stderr, err)
		return exitInput
	default:
		fmt.Fprintln(os.Stderr, "seatrial:", err)
		return exitHarness
	}
}

func newEngine(progress io.Writer) *engine.Engine {
	return engine.New(engine.Options{Subject: kits.Subject(), Progress: progress})
}

// interruptible is for commands that have something to finish after Ctrl-C.
func interruptible(command *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
}
