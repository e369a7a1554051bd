package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/harness/feature"
	"github.com/seatrial/seatrial/harness/report"
	"github.com/seatrial/seatrial/harness/runner"
)

type runFlags struct {
	selectionFlags
	options                      runner.Options
	list, verbose                bool
	junit, cucumber, html, trace string
}

func runCommand() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use:   "run [PATH[:LINE]...]",
		Short: "Run scenarios",
		Long: `Run the scenarios in the given files and folders, or else in ./features.
LINE is any line of a scenario, or an Examples row.`,
		Example: `  seatrial run --builtin
  seatrial run features/pause.feature:12 --seed 7 --trace traces
  seatrial run --tags 'not @slow' --junit report.xml`,
		Args: func(*cobra.Command, []string) error { return f.validate() },
		RunE: f.run,
	}
	f.addTo(command)
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.list, "list", false, "print the selected scenarios and run nothing")
	flags.IntVar(&f.options.Parallel, "parallel", runner.DefaultParallel(), "use at most `N` workers, each with its own control plane")
	flags.Uint64Var(&f.options.Seed, "seed", runner.DefaultSeed, "the `NUMBER` that fixes the order of reconciles, the cloud's IDs and jitter")
	flags.IntVar(&f.options.Count, "count", 1, "run each scenario `N` times, all with the same seed")
	flags.BoolVar(&f.options.FailFast, "fail-fast", false, "start no more scenarios after a failure")
	flags.DurationVar(&f.options.Timeout, "timeout", runner.DefaultTimeout, "fail a scenario after this `DURATION` of wall time; 0, the default with --real-time, is no limit")
	flags.BoolVar(&f.options.RealTime, "real-time", false, "let waits take as long as they say")
	flags.Bool("strict", false, "fail an invariant that cannot be judged; for the built-in operator every one can be")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "print every scenario and step, and failures in full")
	flags.StringVar(&f.junit, "junit", "", "write a JUnit XML report to `FILE`")
	flags.StringVar(&f.cucumber, "cucumber", "", "write a Cucumber JSON report to `FILE`")
	flags.StringVar(&f.html, "html", "", "write an HTML report, with a timeline for each scenario, to `FILE`")
	flags.StringVar(&f.trace, "trace", "", "write one JSON Lines trace a scenario into `DIR`")
	return command
}

func (f *runFlags) validate() error {
	switch {
	case f.options.Parallel < 1:
		return errors.New("--parallel must be at least 1")
	case f.options.Count < 1 || f.options.Count > runner.MaxCount:
		return fmt.Errorf("--count must be from 1 to %d", runner.MaxCount)
	case f.options.Timeout < 0:
		return errors.New("--timeout cannot be negative; 0 is no limit")
	case sameFile(f.junit, f.cucumber):
		return errors.New("--junit and --cucumber need a file each")
	case sameFile(f.html, f.junit), sameFile(f.html, f.cucumber):
		return errors.New("--html needs a file of its own")
	}
	return nil
}

func sameFile(a, b string) bool { return a != "" && filepath.Clean(a) == filepath.Clean(b) }

func (f *runFlags) run(command *cobra.Command, paths []string) error {
	selection, err := f.selection(paths)
	if err != nil {
		return err
	}
	if f.list {
		return list(selection)
	}
	rerun := report.Rerun{os.Args[0], "run"}
	if f.builtin {
		rerun = append(rerun, "--builtin")
	}
	if command.Flags().Changed("timeout") {
		rerun = append(rerun, "--timeout", f.options.Timeout.String())
	} else if f.options.RealTime {
		f.options.Timeout = 0
	}
	console := report.NewConsole(os.Stdout, report.ConsoleOptions{Progress: os.Stderr, Verbose: f.verbose, Rerun: rerun})

	ctx, stop := interruptible(command)
	defer stop()
	summary, err := runner.Run(ctx, newEngine(console.Progress()), selection, f.options, append(f.reports(rerun), console)...)
	if err == nil && summary.Failed > 0 {
		return errFailed
	}
	return err
}

func (f *runFlags) reports(rerun report.Rerun) []runner.Reporter {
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

func list(selection feature.Selection) error {
	scenarios, err := feature.Load(selection)
	if err != nil {
		return inputError(err)
	}
	return report.List(os.Stdout, scenarios)
}
