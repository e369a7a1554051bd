package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/internal/cli/reportflags"
	"github.com/seatrial/seatrial/internal/conform"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/templates"
)

// conformTimeout is more than all the waits of a contract scenario come to, for an operator in real time.
const conformTimeout = 30 * time.Minute

type conformFlags struct {
	reports  reportflags.Flags
	operator operatorFlags
	options  runner.Options
	waived   []string
	verbose  bool
}

func conformCommand() *cobra.Command {
	var f conformFlags
	command := &cobra.Command{
		Use:   "conform [PATH[:LINE]...]",
		Short: "Grade an operator against the provider contract",
		Long: `Check an operator's CRDs and run provider-neutral scenarios against it, and print each rule of
Cluster API's infrastructure provider contract as passed, failed, not applicable or cut short.
Only a broken MUST gives exit 1, unless --strict. A path, as the report prints it, grades only what is there.`,
		Example: `  seatrial conform --strict
  seatrial conform --operator operator.yaml --waive own-credentials --junit contract.xml`,
		Args: func(*cobra.Command, []string) error { return f.validate() },
		RunE: f.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	f.operator.addTo(command)
	f.operator.addRealTime(command)
	f.operator.addCover(command)
	f.operator.addNoReplay(command)
	flags.BoolVar(&f.operator.strict, "strict", false, "fail for a broken rule of any level, for a warning, and for what cannot be judged")
	flags.StringSliceVar(&f.waived, "waive", nil, "report `RULE`, but never fail for it; may be repeated")
	addParallel(command, &f.options.Parallel)
	flags.Uint64Var(&f.options.Seed, "seed", runner.DefaultSeed, "the `NUMBER` that fixes the order of reconciles, the cloud's IDs and jitter")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "explain each failed scenario in full")
	f.reports.AddTo(flags)
	return command
}

func (f *conformFlags) validate() (err error) {
	for n, name := range f.waived {
		if f.waived[n], err = conform.Find(name); err != nil {
			return fmt.Errorf("--waive: %w", err)
		}
	}
	return errors.Join(validateWorkers(f.options.Parallel, 0), f.reports.Validate())
}

func (f *conformFlags) run(command *cobra.Command, places []string) (err error) {
	f.reports.Clear()
	if err := f.operator.load(command); err != nil {
		return err
	}
	providers, err := f.providers()
	if err != nil {
		return inputError(err)
	}
	plan, err := conform.NewPlan(providers, f.waived, places)
	if err != nil {
		return inputError(err)
	}
	f.options.Timeout = conformTimeout
	defer f.operator.finish(command, &err)
	if err := f.operator.prepare(command, &f.options); err != nil {
		return err
	}
	rerun := append(report.Rerun{os.Args[0], "conform", "-v"}, f.operator.rerun()...)
	// The table says what the console would, so that only shows progress.
	console := report.NewConsole(io.Discard, report.ConsoleOptions{Progress: os.Stderr})

	ctx, stop := interruptible(command)
	defer stop()
	err = plan.Run(ctx, f.operator.engine(console.Progress()), f.options, append(f.reports.Reporters(rerun), console)...)
	if _, refused := errors.AsType[*runner.InputError](err); refused {
		return err
	}
	err = errors.Join(err, conform.Table{Strict: f.operator.strict, Verbose: f.verbose, Rerun: rerun}.Print(os.Stdout, plan))
	if err == nil && plan.Breaks(f.operator.strict) {
		return errFailed
	}
	return err
}

func (f *conformFlags) providers() (providers []*conform.Provider, _ error) {
	if outside := f.operator.profile; outside != nil {
		p, err := conform.Outside(outside, f.operator.external)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", outside.Path, err)
		}
		return []*conform.Provider{p}, nil
	}
	metadata, err := templates.FS.ReadFile("metadata.yaml")
	if err != nil {
		return nil, err
	}
	for _, k := range kits.All() {
		if k.Cloud == nil {
			continue
		}
		p, err := conform.Builtin(k.Cloud.Name, k.Family.Manifests, metadata)
		if err != nil {
			return nil, err
		}
		providers = append(providers, p)
	}
	return providers, nil
}
