// Package seatrial runs Gherkin scenarios against your own controllers from go test: on a real
// API server with Cluster API's controllers, in virtual time, with crashes and faults on demand.
//
//	var operator = seatrial.Operator{
//		AddToScheme: v1alpha1.AddToScheme,
//		Setup: func(_ context.Context, mgr ctrl.Manager, _ seatrial.Environment) error {
//			return (&Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr)
//		},
//	}
//
//	func TestFeatures(t *testing.T) { seatrial.Run(t, operator, "features") }
//
// Words after go test's "-args seatrial" choose a seed, reports and --strict, or other scenarios:
//
//	go test -run TestFeatures -args seatrial features/life.feature:12 --seed 7 --html report.html
package seatrial

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/featuretest"
	"github.com/seatrial/seatrial/internal/godogsteps"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
)

// Run makes a parallel subtest of each scenario in some folders, files or FILE:LINE. With no path it takes "features".
// The subtest of a known failure, or of a scenario that does not apply, is skipped.
func Run(t *testing.T, operator Operator, paths ...string) {
	t.Helper()
	run(t, operator, readArguments(t), paths)
}

// ExploreOptions are the flags of "seatrial explore". The zero value tries every single fault.
type ExploreOptions struct {
	// Out is the folder for the failures' feature files. Unset means "findings", made only if there are any.
	Out string
	// Depth is the most faults in one trial. Unset means one.
	Depth int
	// Trials is the most to run. Unset means no limit.
	Trials int
	// Budget is the wall time after which no more trials start. Unset means no limit.
	Budget time.Duration
	// Seed is that of every trial, and orders them. Unset means 1. A --seed after -args wins.
	Seed uint64
	// Parallel is the most control planes at once. Unset means one a core, up to four.
	Parallel int
	// Timeout is the wall time after which a trial is given up. Unset means 5 minutes.
	Timeout time.Duration
	// FailFast starts no more trials after a failure.
	FailFast bool
}

// Explore runs each scenario once, and then again with a fault at each point of its trace. It fails the test
// for each cause of failure, and writes the failing trials as feature files. It also fails the test if nothing was tested.
func Explore(t *testing.T, operator Operator, options ExploreOptions, paths ...string) {
	t.Helper()
	args := readArguments(t)
	if len(args.paths) > 0 {
		run(t, operator, args, nil) // That is how a finding is played again.
		return
	}
	if options.Seed == 0 || args.seeded {
		options.Seed = args.seed
	}
	summary, err := explore.Run(t.Context(), newEngine(t, operator, args), selection(paths), explore.Options{
		Settings: runner.Settings{Seed: options.Seed}, Out: options.Out, Depth: options.Depth, Trials: options.Trials, Budget: options.Budget,
		Parallel: options.Parallel, Timeout: cmp.Or(options.Timeout, runner.DefaultTimeout), FailFast: options.FailFast, Strict: args.strict,
	}, args.reports.Reporters(args.rerun(t))...)
	if err == nil || summary.HasResults() {
		var text strings.Builder
		err = errors.Join(err, report.NewExploration(&text, report.ConsoleOptions{Verbose: true, Rerun: args.rerun(t)}).Conclude(summary))
		t.Log("\n" + text.String())
	}
	if err != nil {
		t.Fatal(err)
	}
	if summary.Failed() {
		t.Fail()
	}
}

// World returns the scenario's world, from the context of a godog step or hook. Any other context gives nil.
func World(ctx context.Context) *world.World { return (*world.World)(godogsteps.HandleOf(ctx)) }

func readArguments(t *testing.T) arguments {
	t.Helper()
	args, err := parseArguments(flag.Args())
	if err != nil {
		t.Fatal(err)
	}
	return args
}

func newEngine(t *testing.T, operator Operator, args arguments) *engine.Engine {
	t.Helper()
	subject, err := operator.subject()
	if err != nil {
		t.Fatal(err)
	}
	e := engine.New(engine.Options{Subject: subject, Progress: os.Stderr, Godog: operator.Godog, Strict: args.strict, NoReplay: args.noReplay})
	if err := e.Err(); err != nil {
		t.Fatal(err)
	}
	return e
}

func run(t *testing.T, operator Operator, args arguments, paths []string) {
	t.Helper()
	if len(args.paths) > 0 {
		paths = args.paths
	}
	featuretest.Suite{
		Engine: newEngine(t, operator, args), Selection: selection(paths), Settings: runner.Settings{Seed: args.seed},
		Rerun: args.rerun(t), Reporters: args.reports.Reporters(args.rerun(t)),
	}.Run(t)
}

func selection(paths []string) feature.Selection {
	if len(paths) == 0 {
		paths = []string{"features"}
	}
	return feature.Selection{Paths: paths}
}
