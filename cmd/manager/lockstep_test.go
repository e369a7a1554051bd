package main

import (
	"bytes"
	"io"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/driver/lockstep"
	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/featuretest"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/overlay"
	"github.com/seatrial/seatrial/internal/profile"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/trace"
)

// Of each cloud's scenarios, one in sampled runs here, and one in repeated of those runs again without replay.
const sampled, repeated = 3, 3

// The features that pass in process must pass with the manager from seatrial build.
func TestFromSeatrialBuild(t *testing.T) {
	for _, name := range []string{"linode", "stackit"} {
		t.Run(name, func(t *testing.T) {
			g := gomega.NewWithT(t)
			p, subject := builtSubject(t, name)
			pool := runner.NewPool(t.Context(), engine.New(engine.Options{Subject: subject, Strict: true}), 1)
			defer pool.Close()
			scenarios, err := feature.Load(feature.Selection{Paths: []string{filepath.Join("..", "..", "features", name)}})
			g.Expect(err).NotTo(gomega.HaveOccurred())

			t.Parallel()
			for n := 0; n < len(scenarios); n += sampled {
				t.Run(scenarios[n].Title(), func(t *testing.T) {
					first := passingTrace(t, pool, p, scenarios[n], false)
					if n%(sampled*repeated) == 0 {
						gomega.NewWithT(t).Expect(passingTrace(t, pool, p, scenarios[n], true)).To(gomega.Equal(first))
					}
				})
			}
		})
	}
}

// BenchmarkExploreFromSeatrialBuild explores a Linode cluster with no machines.
func BenchmarkExploreFromSeatrialBuild(b *testing.B) {
	_, subject := builtSubject(b, "linode")
	life := feature.Selection{Paths: []string{filepath.Join("..", "..", "features", "lives", "linode.feature")}, Name: "with no machines"}
	featuretest.BenchmarkExploration(b, func() *engine.Engine { return engine.New(engine.Options{Subject: subject}) }, life, explore.Options{})
}

func builtSubject(t testing.TB, name string) (*profile.Profile, script.Subject) {
	t.Helper()
	g := gomega.NewWithT(t)
	p, err := profile.Load(filepath.Join("profiles", name+"-build.yaml"))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	program, err := overlay.Build(t.Context(), overlay.Options{Dir: p.Dir(), Package: p.Build, Progress: io.Discard})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	subject, err := kits.External(p, func(p *profile.Profile, definition *cloud.Definition, _ profile.Fence) (driver.Operator, error) {
		return &lockstep.Operator{Profile: p, Cloud: *definition, Program: program}, nil
	})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return p, subject
}

func passingTrace(t *testing.T, pool *runner.Pool, p *profile.Profile, scenario feature.Scenario, noReplay bool) string {
	t.Helper()
	outcome := pool.Run(scenario, runner.Settings{Seed: runner.DefaultSeed, NoReplay: noReplay, Unconfirmed: true}, runner.DefaultTimeout)
	if outcome.Status != runner.Passed {
		t.Fatal(outcome.Err, outcome.Notes, report.Explain(outcome.WithoutSecrets(), report.Rerun{"seatrial", "run", "--strict", "--operator", p.Path}))
	}
	var text bytes.Buffer
	if _, err := outcome.Trace.(*trace.Trace).WriteTo(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}
