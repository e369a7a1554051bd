package featuretest

import (
	"testing"

	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// BenchmarkExploration reports the trials a second of an exploration, with replay and without. Each
// begins on a new engine, which remembers no answer. The rates leave out the runs with no fault.
func BenchmarkExploration(b *testing.B, newEngine func() *engine.Engine, life feature.Selection, options explore.Options) {
	b.Helper()
	options.Seed = runner.DefaultSeed
	rate := func(noReplay bool) float64 {
		options.NoReplay, options.Out = noReplay, b.TempDir()
		s, err := explore.Run(b.Context(), newEngine(), life, options)
		if err != nil || s.Failed() {
			b.Fatalf("%+v, %v", s, err)
		}
		b.ReportMetric(float64(s.Trials), "trials")
		return float64(s.Trials) / s.Duration.Seconds()
	}
	for b.Loop() {
		with, without := rate(false), rate(true)
		b.ReportMetric(with, "trials/s")
		b.ReportMetric(without, "trials/s-no-replay")
		b.ReportMetric(with/without, "times")
	}
}
