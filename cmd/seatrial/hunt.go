package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/cli/reportflags"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/conform"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/folder"
	"github.com/seatrial/seatrial/internal/hunt"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/script"
)

type huntFlags struct {
	reports         reportflags.Flags
	operator        operatorFlags
	selection       feature.Selection
	options         hunt.Options
	acceptedPath    string
	family          string
	accept, verbose bool
}

func huntCommand() *cobra.Command {
	var f huntFlags
	command := &cobra.Command{
		Use:   "hunt [PATH[:LINE]...]",
		Short: "Find an operator's defects, with no scenario written",
		Long: `Run the provider contract, then try faults on your scenarios and on lives made from the provider's
cluster, kinds and templates, until the budget is spent. With no path, your scenarios are those in ./features, if any.
Each cause of failure is one finding, with a short scenario that shows it. Only one that is not accepted gives exit 1.`,
		Example: `  seatrial hunt --operator operator.yaml --html hunt.html
  seatrial hunt --operator operator.yaml --accept`,
		Args: f.validate,
		RunE: f.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	f.operator.addTo(command)
	flags.StringVar(&f.family, "family", "", "in the built-in operator, make lives and run the contract only for the controller family `NAME`")
	flags.DurationVar(&f.options.Budget, "budget", hunt.DefaultBudget, "start nothing more after this `DURATION` of wall time")
	flags.IntVar(&f.options.Trials, "trials", 0, "run at most `N` trials; the default is as many as the budget allows")
	flags.BoolVar(&f.options.FailFast, "fail-fast", false, "start nothing more after the first new finding")
	flags.StringVar(&f.options.Out, "out", "", "write the findings' scenarios into `DIR`; the default is ./findings, made only if there are any")
	flags.BoolVar(&f.accept, "accept", false, "record the findings as accepted, so that only new ones fail from now on")
	flags.StringVar(&f.acceptedPath, "accepted", "", "the `FILE` of accepted findings; the default is "+hunt.AcceptedFile+", beside the profile")
	flags.Var(&f.options.Shard, "shard", "run only part I of N even parts of the trials and of the contract")
	addFilters(command, &f.selection.Tags, &f.selection.Name)
	addParallel(command, &f.options.Parallel)
	flags.Uint64Var(&f.options.Seed, "seed", runner.DefaultSeed, "the `NUMBER` that fixes the order of each life's trials, and all that it fixes in a run")
	flags.DurationVar(&f.options.Timeout, "timeout", hunt.DefaultTimeout, "give up on a run after this `DURATION` of wall time; 0 is no limit")
	f.operator.addCover(command)
	f.operator.addNoReplay(command)
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "print each finding's scenario, and all that was not reached")
	f.reports.AddTo(flags)
	return command
}

func (f *huntFlags) validate(command *cobra.Command, _ []string) error {
	switch given := command.Flags().Changed; {
	case f.options.Budget <= 0:
		return errors.New("--budget must be more than zero")
	case given("trials") && f.options.Trials < 1:
		return errors.New("--trials must be at least 1")
	case given("accepted") && f.acceptedPath == "":
		return errors.New("--accepted needs the path of a file")
	case given("family") && given("operator"):
		return errors.New("--family is for the built-in operator: leave out either it or --operator")
	case given("family") && !slices.Contains(kits.Families(), f.family):
		return fmt.Errorf("there is no family %q: choose from %s", f.family, strings.Join(kits.Families(), ", "))
	}
	return errors.Join(validateWorkers(f.options.Parallel, f.options.Timeout), f.reports.Validate())
}

func (f *huntFlags) run(command *cobra.Command, paths []string) error {
	began := time.Now()
	f.reports.Clear()
	console := report.NewHuntConsole(os.Stdout, report.ConsoleOptions{Progress: os.Stderr, Verbose: f.verbose})
	commands := hunt.Commands{Run: report.Rerun{os.Args[0], "run"}, Conform: report.Rerun{os.Args[0], "conform"}}
	if f.operator.path != "" {
		commands.Run, commands.Conform = append(commands.Run, "--operator", f.operator.path), append(commands.Conform, "--operator", f.operator.path)
	}
	reporters := runner.Reporters(f.reports.Reporters(commands.Run))
	result, err := f.hunt(command, paths, console, reporters)
	if result == nil {
		return err
	}
	if err == nil && f.operator.cover != "" {
		err = result.ReadCoverage(f.operator.cover)
	}
	if err == nil && f.accept {
		err = result.Accept()
	}
	shown, sum, errReport := result.Publish(commands, reporters)
	// A report of a hunt that broke off with no failure would read as a pass.
	sum.Duration, sum.Refused = time.Since(began), err != nil && sum.Failed == 0
	err = errors.Join(err, errReport, reporters.End(sum), console.Conclude(shown))
	if err == nil && result.Failed() {
		return errFailed
	}
	return err
}

// hunt returns a result if the hunt began, and the reporters have then begun too.
func (f *huntFlags) hunt(command *cobra.Command, paths []string, console *report.HuntConsole, reporters runner.Reporters) (_ *hunt.Result, err error) {
	defer f.operator.finish(command, &err)
	if err := f.operator.loadForVirtualTime(command); err != nil {
		return nil, err
	}
	if err := f.gather(paths); err != nil {
		return nil, inputError(err)
	}
	if err := reporters.Begin(0); err != nil {
		return nil, err
	}
	f.options.Progress = console.Show
	console.Start()
	defer console.Stop()
	ctx, stop := interruptible(command)
	defer stop()
	return hunt.Run(ctx, f.operator.engine(console.Progress()), f.options)
}

// gather completes the options with all that is read from files.
func (f *huntFlags) gather(paths []string) (err error) {
	engine := f.operator.engine(io.Discard)
	if f.options.Source, err = f.source(engine.Vocabulary); err != nil {
		return err
	}
	if f.options.Accepted, err = hunt.ReadAccepted(cmp.Or(f.acceptedPath, filepath.Join(f.options.Source.Dir, hunt.AcceptedFile))); err != nil {
		return err
	}
	if info, err := os.Stat(defaultFolder); len(paths) == 0 && err == nil && info.IsDir() {
		paths = []string{defaultFolder}
	}
	if f.selection.Paths = paths; len(paths) > 0 {
		if f.options.Features, err = runner.Load(engine, f.selection); err != nil {
			return err
		}
	}
	if f.options.Contract, err = f.contract(); err != nil {
		return err
	}
	if f.options.Out == "" {
		f.options.Out = "findings"
	} else if err := folder.Prepare(f.options.Out); err != nil {
		return fmt.Errorf("cannot write findings: %w", err)
	}
	f.options.Accepted.ReadEarlier(f.options.Out)
	if f.accept {
		if err := folder.Prepare(filepath.Dir(f.options.Accepted.Path)); err != nil {
			return fmt.Errorf("cannot write the accepted findings: %w", err)
		}
	}
	return nil
}

// kits returns those of the built-in operator that are to be hunted in.
func (f *huntFlags) kits() []kit.Kit {
	return slices.DeleteFunc(kits.All(), func(k kit.Kit) bool { return f.family != "" && k.Family.Name != f.family })
}

// hasCloud reports whether a cloud is that of a family which is hunted in, or the profile's.
func (f *huntFlags) hasCloud(name string) bool {
	if f.operator.profile != nil {
		return slices.ContainsFunc(f.operator.external.Clouds, func(d cloud.Definition) bool { return d.Name == name })
	}
	return slices.ContainsFunc(f.kits(), func(k kit.Kit) bool { return k.Cloud != nil && k.Cloud.Name == name })
}

// contract is nil for an operator with no cloud, which is no infrastructure provider.
func (f *huntFlags) contract() (*conform.Plan, error) {
	if f.operator.profile != nil && f.operator.profile.HasNoCloud() {
		return nil, nil
	}
	providers, err := (&conformFlags{operator: f.operator}).providers()
	if err != nil {
		return nil, err
	}
	return conform.NewPlan(slices.DeleteFunc(providers, func(p *conform.Provider) bool { return !f.hasCloud(p.Cloud) }), nil, nil)
}

func (f *huntFlags) source(vocabulary *script.Vocabulary) (hunt.Source, error) {
	src := hunt.Source{Dir: ".", Variables: vocabulary.DryScript(feature.Scenario{}).VariableNames()}
	src.Fakes = slices.DeleteFunc(slices.Clone(vocabulary.Fakes), func(fake fakecloud.Declaration) bool {
		return !f.hasCloud(vocabulary.Subject.CloudOf(fake.Vendor))
	})
	if p := f.operator.profile; p != nil {
		provider := hunt.Provider{CRDs: p.Manifests.CRDs}
		if fixtures := f.operator.external.Fixtures; len(fixtures) > 0 && fixtures[0].ClusterFile == nil {
			provider.ClusterOptions = fixtures[0].ClusterOptions
		}
		src.Dir, src.Providers, src.Environment = p.Dir(), []hunt.Provider{provider}, hunt.EnvironmentOf(vocabulary.Subject.Clouds)
		return src, nil
	}
	for _, k := range f.kits() {
		provider := hunt.Provider{Samples: k.Samples}
		// The kinds of a family with no cloud do nothing without what its own steps set up, so it has only its samples.
		if k.Cloud != nil {
			own, err := k.Family.Manifests()
			if err != nil {
				return src, err
			}
			provider.Cloud, provider.CRDs, provider.ClusterOptions = k.Cloud.Name, own.CRDs, k.Fixtures.ClusterOptions
		}
		src.Providers = append(src.Providers, provider)
	}
	return src, nil
}
