package features_test

import (
	"os"
	"testing"

	"github.com/seatrial/seatrial/features"
	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/featuretest"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/report"
)

func newEngine() *engine.Engine {
	return engine.New(engine.Options{Subject: kits.Subject(), Progress: os.Stderr})
}

func TestFeatures(t *testing.T) {
	featuretest.Run(t, newEngine(), feature.Selection{FS: features.FS}, report.Rerun{"bin/seatrial", "run", "--builtin"})
}
