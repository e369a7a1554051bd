package features_test

import (
	"os"
	"testing"

	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/hunt"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/runner"
)

// A hunt takes a sample that does not come up for a defect, so each must.
func TestEachSampleComesAndGoes(t *testing.T) {
	e := engine.New(engine.Options{Subject: kits.Subject(), Progress: os.Stderr, Strict: true})
	pool := runner.NewPool(t.Context(), e, 1)
	defer pool.Close()
	for _, k := range kits.All() {
		for _, sample := range k.Samples {
			t.Run(sample.Name, func(t *testing.T) {
				sc, err := hunt.Source{Dir: "."}.ScenarioOf(sample)
				if err != nil {
					t.Fatal(err)
				}
				if o := pool.Run(sc, runner.Settings{Seed: runner.DefaultSeed}, runner.DefaultTimeout); o.Status != runner.Passed {
					t.Errorf("it has %s: %+v %v", o.Status, o.Failure, o.Err)
				}
			})
		}
	}
}
