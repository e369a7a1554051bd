package scenarios_test

import (
	"os"
	"testing"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/featuretest"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/steps"
)

func TestIncidents(t *testing.T) {
	engine := steps.NewEngine(steps.Options{Kits: kits.All(), Progress: os.Stderr})
	featuretest.Run(t, engine, feature.Selection{Paths: []string{"incidents"}}, report.Rerun{"../bin/seatrial", "run"})
}
