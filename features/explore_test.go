package features_test

import (
	"os"
	"testing"

	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/runner"
)

// BenchmarkExplore tries every single fault on a cluster with no machines, on
// the default number of workers. The rate leaves out the runs with no fault.
func BenchmarkExplore(b *testing.B) {
	engine := engine.New(engine.Options{Subject: kits.Subject(), Progress: os.Stderr})
	for _, cloud := range []string{"stackit", "linode"} {
		b.Run(cloud, func(b *testing.B) {
			life := feature.Selection{Paths: []string{"lives/" + cloud + ".feature"}, Name: "with no machines"}
			for b.Loop() {
				s, err := explore.Run(b.Context(), engine, life, explore.Options{Settings: runner.Settings{Seed: runner.DefaultSeed}, Out: b.TempDir()})
				if err != nil || s.Failed() {
					b.Fatalf("%+v, %v", s, err)
				}
				b.ReportMetric(float64(s.Trials), "trials")
				b.ReportMetric(float64(s.Trials)/s.Duration.Seconds(), "trials/s")
			}
		})
	}
}
