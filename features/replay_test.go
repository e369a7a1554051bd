package features_test

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/features"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// TestTracesAreTheSameWithoutReplay runs every eighth scenario of the suite without replay, then with
// the answers of whichever scenarios came before it, and then with its own answers too.
func TestTracesAreTheSameWithoutReplay(t *testing.T) {
	engine := newEngine()
	all, err := runner.Load(engine, feature.Selection{FS: features.FS})
	if err != nil {
		t.Fatal(err)
	}
	pool := runner.NewPool(t.Context(), engine, runner.DefaultParallel())
	t.Cleanup(pool.Close)
	var compared, replayed atomic.Int64
	t.Cleanup(func() { gomega.NewWithT(t).Expect(replayed.Load()).To(gomega.BeNumerically(">=", compared.Load())) })
	for n := 0; n < len(all); n += 8 {
		t.Run(all[n].Location(), func(t *testing.T) {
			t.Parallel()
			g := gomega.NewWithT(t)
			run := func(noReplay bool) (lines []string, _ int64) {
				o := pool.Run(all[n], runner.Settings{Seed: runner.DefaultSeed, NoReplay: noReplay, Unconfirmed: true}, runner.DefaultTimeout)
				g.Expect(o.Err).NotTo(gomega.HaveOccurred())
				var text strings.Builder
				g.Expect(o.Trace.WriteTo(&text)).Error().NotTo(gomega.HaveOccurred())
				return strings.Split(text.String(), "\n"), o.Replayed
			}
			want, answers := run(true)
			g.Expect(answers).To(gomega.BeZero())
			for range 2 {
				got, answers := run(false)
				for line := range min(len(got), len(want)) {
					g.Expect(got[line]).To(gomega.Equal(want[line]), "line %d of the trace", line+1)
				}
				replayed.Add(answers)
			}
			compared.Add(1)
		})
	}
}
