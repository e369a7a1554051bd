package runner_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/runner/scripted"
)

func TestNoVerdictComesFromReplay(t *testing.T) {
	for _, c := range []struct {
		steps    string
		settings runner.Settings
		status   runner.Status
		replayed bool
		warned   bool
	}{
		{steps: "replay", status: runner.Passed, replayed: true},
		{steps: "replay; fail", status: runner.Failed},
		{steps: "replay wrongly", status: runner.Passed, warned: true},
		{steps: "replay wrongly", settings: runner.Settings{Unconfirmed: true}, status: runner.Failed, replayed: true},
		{steps: "replay in vain", settings: runner.Settings{Unconfirmed: true}, status: runner.Passed},
	} {
		t.Run(c.steps, func(t *testing.T) {
			g, pool := gomega.NewWithT(t), runner.NewPool(t.Context(), &scripted.Engine{}, 1)
			defer pool.Close()
			scenarios, err := feature.Load(scripted.Suite(c.steps))
			g.Expect(err).NotTo(gomega.HaveOccurred())
			o := pool.Run(scenarios[0], c.settings, 0)
			g.Expect(o.Status).To(gomega.Equal(c.status))
			g.Expect(o.Replayed > 0).To(gomega.Equal(c.replayed))
			g.Expect(len(o.Notes) > 0).To(gomega.Equal(c.warned))
			g.Expect(o.Settings).To(gomega.Equal(c.settings))
		})
	}
}
