package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/internal/cli/reportflags"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
)

type exploreFlags struct {
	reports   reportflags.Flags
	operator  operatorFlags
	selection feature.Selection
	options   explore.Options
	verbose   bool
}

func exploreCommand() *cobra.Command {
	var f exploreFlags
	command := &cobra.Command{
		Use:   "explore PATH[:LINE]...",
		Short: "Try faults at every point of a scenario",
		Long: `Run each scenario once, then again with a fault at each point of its trace.
A trial fails if an invariant breaks or the world does not end up as it does with no fault.
Failures are written as feature files, one for each cause.`,
		Example: `  seatrial explore features/life.feature:3 --out findings
  seatrial explore features/life.feature --depth 2 --budget 10m`,
		Args: f.validate,
		RunE: f.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	addFilters(command, &f.selection.Tags, &f.selection.Name)
	flags.StringVar(&f.options.Out, "out", "", "write the failures into `DIR`; the default is ./findings, made only if there are any")
	flags.IntVar(&f.options.Depth, "depth", 1, "combine up to `N` faults in a trial")
	flags.IntVar(&f.options.Trials, "trials", 0, "run at most `N` trials; the default is all")
	flags.DurationVar(&f.options.Budget, "budget", 0, "start no more trials after this `DURATION` of wall time; the default is no limit")
	flags.Var(&f.options.Shard, "shard", "run only part I of N even parts of the trials")
	addParallel(command, &f.options.Parallel)
	flags.Uint64Var(&f.options.Seed, "seed", runner.DefaultSeed, "the `NUMBER` that fixes the order of trials, and all that it fixes in a run")
	flags.BoolVar(&f.options.FailFast, "fail-fast", false, "start no more trials after a failure")
	flags.DurationVar(&f.options.Timeout, "timeout", runner.DefaultTimeout, "give up on a trial after this `DURATION` of wall time; 0 is no limit")
	f.operator.addTo(command)
	f.operator.addCover(command)
	f.operator.addNoReplay(command)
	flags.BoolVar(&f.options.Strict, "strict", false, "fail for a scenario that has a warning or does not apply, and for a standing check that had to be dropped")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "print every trial, and failures in full")
	f.reports.AddTo(flags)
	return command
}

func (f *exploreFlags) validate(command *cobra.Command, paths []string) error {
	switch given := command.Flags().Changed; {
	case len(paths) == 0:
		return errors.New("name a scenario to explore, as PATH or PATH:LINE")
	case f.options.Depth < 1 || f.options.Depth > explore.MaxDepth:
		return fmt.Errorf("--depth must be from 1 to %d", explore.MaxDepth)
	case given("trials") && f.options.Trials < 1:
		return errors.New("--trials must be at least 1")
	case given("budget") && f.options.Budget <= 0:
		return errors.New("--budget must be more than zero")
	}
	return errors.Join(validateWorkers(f.options.Parallel, f.options.Timeout), f.reports.Validate())
}

func (f *exploreFlags) run(command *cobra.Command, paths []string) (err error) {
	f.reports.Clear()
	f.selection.Paths = paths
	f.operator.strict = f.options.Strict
	defer f.operator.finish(command, &err)
	if err := f.operator.loadForVirtualTime(command); err != nil {
		return err
	}
	rerun := append(report.Rerun{os.Args[0], "run"}, f.operator.rerun()...)
	console := report.NewExploration(os.Stdout, report.ConsoleOptions{Progress: os.Stderr, Verbose: f.verbose, Rerun: rerun})
	f.options.Progress = console.Follow(f.options)

	ctx, stop := interruptible(command)
	defer stop()
	summary, err := explore.Run(ctx, f.operator.engine(console.Progress()), f.selection, f.options, append(f.reports.Reporters(rerun), console)...)
	if err == nil || summary.HasResults() {
		err = errors.Join(err, console.Conclude(summary))
	}
	if err == nil && summary.Failed() {
		return errFailed
	}
	return err
}
