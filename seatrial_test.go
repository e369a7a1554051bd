package seatrial

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cucumber/godog"
	"github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

func TestTheLibraryCompilesNothingHeavy(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	g := gomega.NewWithT(t)
	g.Expect(string(out), err).To(gomega.ContainSubstring("sigs.k8s.io/controller-runtime"))
	heavy := regexp.MustCompile(`(?m)^(helm\.sh|oras\.land|github\.com/(gardener|openshift|stackitcloud|linode|testcontainers|google/go-github|seatrial/seatrial/operator))\b.*`)
	g.Expect(heavy.FindAllString(string(out), -1)).To(gomega.BeEmpty())
}

// idle is the least that an operator can be.
func idle() Operator {
	return Operator{
		CRDs:  []string{"steps/testdata/toy/crd"},
		Setup: func(context.Context, manager.Manager, Environment) error { return nil },
	}
}

func TestMistakesInAnOperatorAreNamed(t *testing.T) {
	for says, spoil := range map[string]func(*Operator){
		"needs a Setup":                     func(o *Operator) { o.Setup = nil },
		"both a Name and New":               func(o *Operator) { o.Cloud.Name = "Acme" },
		"there is no config/crd/bases":      func(o *Operator) { o.CRDs = nil },
		"relative to the test's folder":     func(o *Operator) { o.RBAC = []string{"nowhere"} },
		"holds no CustomResourceDefinition": func(o *Operator) { o.CRDs = []string{"steps/testdata/toy/rbac"} },
	} {
		operator := idle()
		spoil(&operator)
		_, err := operator.subject()
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring(says)))
	}
}

func TestStepsThatCannotWorkAreRefusedBeforeTheRun(t *testing.T) {
	g := gomega.NewWithT(t)
	subject, err := idle().subject()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	engine := engine.New(engine.Options{Subject: subject, Godog: func(sc *godog.ScenarioContext) {
		sc.Step(`the sun shines`, func() {})
		sc.Step(`^it rains$`, func() {})
		sc.Step(`^it (rains|snows)$`, func(string) {})
	}})
	for step, says := range map[string]string{
		`a cluster "a"`:                         "needs seatrial.Operator.Cluster",
		`I add 1 worker machine to cluster "a"`: "needs seatrial.Operator.Machine",
		`I give cluster "a" new credentials`:    "seatrial.Issuer",
		`it rains`:                              "more than one godog pattern",
		`within 1 minute it snows`:              "must stand alone",
		`within 1 minute the sun shines`:        "must stand alone",
		`it hails`:                              "unknown step",
	} {
		scenarios, err := feature.Parse("t.feature", []byte("Feature: f\nScenario: s\n* "+step))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(runner.Check(engine, scenarios...)).To(gomega.MatchError(gomega.ContainSubstring(says)), step)
	}
}

func TestArguments(t *testing.T) {
	g := gomega.NewWithT(t)
	args, err := parseArguments(strings.Fields("seatrial a.feature:3 --seed 7 --strict"))
	g.Expect(args, err).To(gomega.Equal(arguments{paths: []string{"a.feature:3"}, seed: 7, seeded: true, strict: true}))
	g.Expect(args.rerun(t)).To(gomega.ContainElement("--strict"))
	args, err = parseArguments(strings.Fields("theirs --seed 7"))
	g.Expect(args, err).To(gomega.Equal(arguments{seed: runner.DefaultSeed}))
	stale := filepath.Join(t.TempDir(), "junit.xml")
	g.Expect(os.WriteFile(stale, []byte(`<testsuites tests="1"/>`), 0o600)).To(gomega.Succeed())
	_, err = parseArguments([]string{"seatrial", "--sede", "7", "--junit", stale})
	g.Expect(os.ReadFile(stale)).To(gomega.BeEmpty())
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("--seed NUMBER")))
}

func TestGodogStepsGiveTheVerdict(t *testing.T) {
	// Subtests that are meant to fail need a process of their own.
	if os.Getenv("SEATRIAL_INNER") != "" {
		operator := idle()
		operator.Godog = godogSteps
		Run(t, operator, "testdata")
		return
	}
	junit := filepath.Join(t.TempDir(), "report.xml")
	inner := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.parallel=1", "-test.run", t.Name(), marker, "--junit", junit)
	inner.Env = append(os.Environ(), "SEATRIAL_INNER=1")
	out, err := inner.CombinedOutput()
	g := gomega.NewWithT(t)
	g.Expect(err).To(gomega.HaveOccurred(), string(out))
	g.Expect(regexp.MustCompile(`--- PASS: .*/(\w+)`).FindAllStringSubmatch(string(out), -1)).To(gomega.ConsistOf(gomega.ContainElement("Passes")), string(out))
	for _, says := range []string{
		"it went wrong", "step implementation is pending", "skipped", "it panicked", "the hook before", "the hook after",
		"go test -run '^" + t.Name() + "$' -args seatrial testdata/godog.feature:",
	} {
		g.Expect(string(out)).To(gomega.ContainSubstring(says))
	}
	g.Expect(os.ReadFile(junit)).To(gomega.ContainSubstring(`tests="7" failures="6"`))
}
