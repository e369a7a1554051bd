package features_test

import (
	"os"
	"testing"

	"github.com/seatrial/seatrial/features"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/featuretest"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/steps"
)

func newEngine() runner.Engine {
	return steps.NewEngine(steps.Options{Kits: kits.All(), Progress: os.Stderr})
}

func TestFeatures(t *testing.T) {
	featuretest.Run(t, newEngine(), feature.Selection{FS: features.FS}, report.Rerun{"bin/seatrial", "run", "--builtin"})
}
