package seatrial

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// A scenarioCase is the steps of a scenario, and how it must end.
type scenarioCase struct {
	name, steps string
	// fails is part of the message of its failure, and mistake of what lint says. With neither it must pass.
	fails, mistake string
}

// runCases runs scenarios against an operator, one after the other on one control plane.
func runCases(t *testing.T, operator Operator, cases []scenarioCase) {
	t.Helper()
	e := newEngine(t, operator, arguments{})
	pool := runner.NewPool(t.Context(), e, 1)
	defer pool.Close()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			g := gomega.NewWithT(t)
			scenarios, err := feature.Parse("t.feature", []byte("Feature: f\nScenario: s\n"+c.steps))
			g.Expect(err).NotTo(gomega.HaveOccurred())
			mistakes := runner.Check(e, scenarios...)
			if c.mistake != "" {
				g.Expect(mistakes).To(gomega.MatchError(gomega.ContainSubstring(c.mistake)))
				return
			}
			g.Expect(mistakes).NotTo(gomega.HaveOccurred())
			outcome := pool.Run(scenarios[0], runner.Settings{Seed: runner.DefaultSeed}, runner.DefaultTimeout)
			g.Expect(outcome.Err).NotTo(gomega.HaveOccurred())
			if c.fails == "" {
				g.Expect(outcome.Failure).To(gomega.BeNil())
				g.Expect(outcome.Status).To(gomega.Equal(runner.Passed))
				return
			}
			g.Expect(outcome.Status).To(gomega.Equal(runner.Failed))
			g.Expect(outcome.Failure.Message).To(gomega.ContainSubstring(c.fails))
		})
	}
}

// withDoc returns a step that has a doc string.
func withDoc(step, doc string) string { return "* " + step + "\n\"\"\"\n" + doc + "\n\"\"\"\n" }

func toyYAML(name, spec string) string {
	return "{apiVersion: infrastructure.toy.test/v1, kind: ToyCluster, metadata: {name: " + name + "}, spec: " + spec + "}"
}

func configMapYAML(name string) string {
	return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + ", labels: {sort: note}}, data: {text: " + name + "}}"
}
