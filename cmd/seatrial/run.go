package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/internal/cli/reportflags"
	"github.com/seatrial/seatrial/internal/cli/watch"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
)

type runFlags struct {
	selectionFlags
	reports              reportflags.Flags
	operator             operatorFlags
	options              runner.Options
	list, verbose, watch bool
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
	flags.Var(&f.options.Shard, "shard", "run only part I of N even parts of the selected scenarios")
	addParallel(command, &f.options.Parallel)
	flags.Uint64Var(&f.options.Seed, "seed", runner.DefaultSeed, "the `NUMBER` that fixes the order of reconciles, the cloud's IDs and jitter")
	flags.IntVar(&f.options.Count, "count", 1, "run each scenario `N` times, all with the same seed")
	flags.BoolVar(&f.options.FailFast, "fail-fast", false, "start no more scenarios after a failure")
	flags.DurationVar(&f.options.Timeout, "timeout", runner.DefaultTimeout, "give up on a scenario after this `DURATION` of wall time; 0, the default in real time, is no limit")
	f.operator.addRealTime(command)
	flags.BoolVar(&f.watch, "watch", false, "keep the control plane, and run a file's scenarios again whenever it is saved")
	f.operator.addTo(command)
	f.operator.addCover(command)
	f.operator.addNoReplay(command)
	flags.BoolVar(&f.operator.strict, "strict", false, "fail a scenario that has a warning, such as a quota that was never reached or an invariant that cannot be judged; with or without --operator")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "print every scenario and step, and failures in full")
	f.reports.AddTo(flags)
	return command
}

func (f *runFlags) validate() error {
	if f.options.Count < 1 || f.options.Count > runner.MaxCount {
		return fmt.Errorf("--count must be from 1 to %d", runner.MaxCount)
	}
	if f.watch && (f.builtin || f.list) {
		return errors.New("--watch runs files on disk, so it goes with neither --builtin nor --list")
	}
	return errors.Join(validateWorkers(f.options.Parallel, f.options.Timeout), f.reports.Validate())
}

func addParallel(command *cobra.Command, parallel *int) {
	command.Flags().IntVar(parallel, "parallel", runner.DefaultParallel(), "use at most `N` workers, each with its own control plane")
}

func validateWorkers(parallel int, timeout time.Duration) error {
	switch {
	case parallel < 1:
		return errors.New("--parallel must be at least 1")
	case timeout < 0:
		return errors.New("--timeout cannot be negative; 0 is no limit")
	}
	return nil
}

func (f *runFlags) run(command *cobra.Command, paths []string) (err error) {
	if !f.list {
		f.reports.Clear()
	}
	selection, err := f.selection(paths)
	if err != nil {
		return err
	}
	if f.list {
		return list(selection, f.options.Shard)
	}
	if err := f.operator.load(command); err != nil {
		return err
	}
	f.options.RealTime = f.operator.realTime
	defer f.operator.finish(command, &err)
	if err := f.operator.prepare(command, &f.options); err != nil {
		return err
	}
	rerun := append(report.Rerun{os.Args[0], "run"}, f.operator.rerun()...)
	if f.builtin {
		rerun = append(rerun, "--builtin")
	}
	if command.Flags().Changed("timeout") {
		rerun = append(rerun, "--timeout", f.options.Timeout.String())
	} else if f.options.RealTime {
		f.options.Timeout = 0
	}
	console := report.NewConsole(os.Stdout, report.ConsoleOptions{Progress: os.Stderr, Verbose: f.verbose, Rerun: rerun})
	engine := f.operator.engine(console.Progress())
	reporters := func() []runner.Reporter { return append(f.reports.Reporters(rerun), console) }

	ctx, stop := interruptible(command)
	defer stop()
	if f.watch {
		return watch.Run(ctx, engine, selection, f.options, reporters, os.Stderr)
	}
	summary, err := runner.Run(ctx, engine, selection, f.options, reporters()...)
	if err == nil && f.operator.profile != nil {
		for _, note := range f.operator.profile.UnneededWaivers() {
			fmt.Println("Note:", note)
		}
	}
	if err == nil && summary.Failed > 0 {
		return errFailed
	}
	return err
}

func list(selection feature.Selection, shard runner.Shard) error {
	scenarios, err := feature.Load(selection)
	if err != nil {
		return inputError(err)
	}
	return report.List(os.Stdout, shard.Of(scenarios))
}
