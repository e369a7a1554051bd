package scenarios_test

import (
	"os"
	"testing"

	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/featuretest"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/report"
)

func TestIncidents(t *testing.T) {
	engine := engine.New(engine.Options{Subject: kits.Subject(), Progress: os.Stderr})
	featuretest.Run(t, engine, feature.Selection{Paths: []string{"incidents"}}, report.Rerun{"../bin/seatrial", "run"})
}
