package lockstep_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/driver/lockstep"
	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/overlay"
	"github.com/seatrial/seatrial/internal/profile"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/trace"
)

// toy is the operator that all tests share, with one worker. They run one at a time, so each may change how it starts.
var toy struct {
	*lockstep.Operator
	engine *engine.Engine
	pool   *runner.Pool
}

var startToy = sync.OnceValue(func() error {
	p, err := profile.Load("testdata/profile.yaml")
	if err != nil {
		return err
	}
	toy.Operator = &lockstep.Operator{Profile: p}
	toy.Program, err = overlay.Build(context.Background(), overlay.Options{Dir: p.Dir(), Package: p.Build, Cover: true, Progress: io.Discard})
	if err != nil {
		return err
	}
	subject, err := kits.External(p, func(_ *profile.Profile, definition *cloud.Definition, _ profile.Fence) (driver.Operator, error) {
		toy.Cloud = *definition
		return toy.Operator, nil
	})
	toy.engine = engine.New(engine.Options{Subject: subject, Strict: true})
	toy.pool = runner.NewPool(context.Background(), toy.engine, 1)
	return err
})

func TestMain(m *testing.M) {
	m.Run()
	if toy.pool != nil {
		toy.pool.Close()
	}
}

// load returns the scenarios of a file whose names match a pattern.
func load(t *testing.T, file, name string) []feature.Scenario {
	t.Helper()
	if err := startToy(); err != nil {
		t.Fatal(err)
	}
	scenarios, err := feature.Load(feature.Selection{Paths: []string{filepath.Join("testdata", file)}, Name: name})
	if err != nil {
		t.Fatal(err)
	}
	return scenarios
}

func run(t *testing.T, scenario feature.Scenario, seed uint64) runner.Outcome {
	t.Helper()
	outcome := toy.pool.Run(scenario, runner.Settings{Seed: seed, Unconfirmed: true}, runner.DefaultTimeout)
	if outcome.Err != nil {
		t.Fatal(outcome.Err)
	}
	return outcome
}

func traceOf(t *testing.T, o runner.Outcome) string {
	t.Helper()
	var text bytes.Buffer
	if _, err := o.Trace.(*trace.Trace).WriteTo(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestScenariosPassAndGiveOneTrace(t *testing.T) {
	for _, scenario := range append(load(t, "passes.feature", ""), load(t, "workload.feature", "")...) {
		t.Run(scenario.Name, func(t *testing.T) {
			first := run(t, scenario, runner.DefaultSeed)
			if first.Status != runner.Passed {
				t.Fatal(first.Notes, report.Explain(first, nil))
			}
			g := gomega.NewWithT(t)
			g.Expect(traceOf(t, run(t, scenario, runner.DefaultSeed))).To(gomega.Equal(traceOf(t, first)))
			withoutReplay := toy.pool.Run(scenario, runner.Settings{Seed: runner.DefaultSeed, NoReplay: true}, runner.DefaultTimeout)
			g.Expect(withoutReplay.Err).NotTo(gomega.HaveOccurred())
			g.Expect(traceOf(t, withoutReplay)).To(gomega.Equal(traceOf(t, first)))
		})
	}
}

func TestTroubleExplainsItself(t *testing.T) {
	for _, scenario := range load(t, "fails.feature", "") {
		t.Run(scenario.Location(), func(t *testing.T) {
			failure := run(t, scenario, runner.DefaultSeed).Failure
			if failure == nil {
				t.Fatal("it passed")
			}
			wanted := strings.ReplaceAll(regexp.QuoteMeta(scenario.Name), ` \.\.\. `, ".*")
			gomega.NewWithT(t).Expect(strings.Join(strings.Fields(failure.Message), " ")).To(gomega.MatchRegexp(wanted))
		})
	}
}

func TestOnlyTheDefaultSeedGivesThePlainOrder(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(lockstep.PlainSeed).To(gomega.BeEquivalentTo(runner.DefaultSeed))
	for _, scenario := range load(t, "passes.feature", "In the plain order") {
		raced := false
		for seed := uint64(2); seed < 20 && !raced; seed++ {
			raced = run(t, scenario, seed).Status == runner.Failed
		}
		g.Expect(raced).To(gomega.BeTrue(), "no seed found the race in: %s", scenario.Name)
	}
}

func TestTheOperatorsOwnLogIsInTheTrace(t *testing.T) {
	outcome := run(t, load(t, "passes.feature", "A sleep")[0], runner.DefaultSeed)
	gomega.NewWithT(t).Expect(traceOf(t, outcome)).To(gomega.MatchRegexp(`"type":"log","actor":"operator","object":[^\n]*"quick"[^\n]*msg\\":\\"hello`))
}

func TestACallAndAWriteKnowTheirLine(t *testing.T) {
	var sources []string
	for _, e := range run(t, load(t, "passes.feature", "A held reply")[0], runner.DefaultSeed).Trace.(*trace.Trace).Entries() {
		if e.Source != "" {
			sources = append(sources, e.Source)
		}
	}
	const folder = `^internal/driver/lockstep/testdata/toy/`
	gomega.NewWithT(t).Expect(sources).To(gomega.HaveExactElements(gomega.MatchRegexp(folder+`cloud\.go:\d+$`), gomega.MatchRegexp(folder+`reconciler\.go:\d+$`)))
}

func TestInformersThatListFirstAndALeaderWork(t *testing.T) {
	scenarios := load(t, "passes.feature", "A cache can lag|An Event|A webhook")
	args := toy.Profile.Args
	toy.Profile.Args, toy.Profile.Env["KUBE_FEATURE_WatchListClient"] = []string{"lead"}, "false"
	defer func() {
		toy.Profile.Args = args
		delete(toy.Profile.Env, "KUBE_FEATURE_WatchListClient")
	}()
	for _, scenario := range scenarios {
		if outcome := run(t, scenario, runner.DefaultSeed); outcome.Status != runner.Passed {
			t.Error(report.Explain(outcome, nil))
		}
	}
}

func TestCoverageCountsProcessesThatCrashed(t *testing.T) {
	g := gomega.NewWithT(t)
	scenarios := append(load(t, "passes.feature", "A crashed process"), load(t, "fails.feature", "ended with a panic|subprocess")...)
	toy.Coverage = t.TempDir()
	defer func() { toy.Coverage = "" }()
	for _, scenario := range scenarios {
		run(t, scenario, runner.DefaultSeed)
	}
	g.Expect(filepath.Glob(filepath.Join(toy.Coverage, "covcounters.*"))).To(gomega.HaveLen(4), "one of the scenarios has two processes")

	path := filepath.Join(t.TempDir(), "cover.out")
	g.Expect(overlay.WriteCoverage(t.Context(), ".", toy.Coverage, path)).To(gomega.Succeed())
	functions, err := exec.CommandContext(t.Context(), "go", "tool", "cover", "-func", path).CombinedOutput()
	g.Expect(err).NotTo(gomega.HaveOccurred(), "%s", functions)
	g.Expect(string(functions)).To(gomega.And(
		gomega.MatchRegexp(`createFirewall\s+100\.0%`), gomega.MatchRegexp(`countFirewalls\s+0\.0%`), gomega.MatchRegexp(`misbehave\s+[1-9]`)))
}

func TestTheProgramRefusesToRunAlone(t *testing.T) {
	load(t, "passes.feature", "")
	command := exec.CommandContext(t.Context(), toy.Program)
	command.Env = []string{"HOME=" + t.TempDir()}
	said, _ := command.CombinedOutput()
	g := gomega.NewWithT(t)
	g.Expect(string(said)).To(gomega.ContainSubstring("only Seatrial can run it"))
	g.Expect(command.ProcessState.ExitCode()).To(gomega.Equal(2))
}

func TestAnotherVersionOfTheProtocolIsRefused(t *testing.T) {
	scenario, built := load(t, "passes.feature", "An Event")[0], toy.Program
	toy.Program = filepath.Join(t.TempDir(), "later")
	defer func() { toy.Program = built }()
	g := gomega.NewWithT(t)
	g.Expect(os.WriteFile(toy.Program, []byte("#!/bin/sh\nprintf 'H\\143\\0\\0\\0\\0\\0\\0\\0' >&3\n"), 0o700)).To(gomega.Succeed())
	outcome := toy.pool.Run(scenario, runner.Settings{Seed: runner.DefaultSeed}, runner.DefaultTimeout)
	g.Expect(outcome.Err).To(gomega.MatchError(gomega.ContainSubstring("speaks version 99 of the protocol")))
}
