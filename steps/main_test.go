package steps_test

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/runner"
)

var (
	toyEngine = engine.New(engine.Options{Subject: kit.InProcess(append(kits.All(), toyKit())...), Progress: os.Stderr})
	// pool has one worker, so every test here also tests the wipe after the one before.
	pool = runner.NewPool(context.Background(), toyEngine, 1)
)

func TestMain(m *testing.M) {
	defer pool.Close()
	m.Run()
}

func load(t *testing.T, path string) []feature.Scenario {
	t.Helper()
	scenarios, err := runner.Load(toyEngine, feature.Selection{Paths: []string{path}})
	if err != nil {
		t.Fatal(err)
	}
	return scenarios
}

func parse(t *testing.T, steps string) feature.Scenario {
	t.Helper()
	scenarios, err := feature.Parse("test.feature", []byte("Feature: f\nScenario: s\n"+steps))
	if err != nil {
		t.Fatal(err)
	}
	return scenarios[0]
}

func run(t *testing.T, scenario feature.Scenario, seed uint64) runner.Outcome {
	t.Helper()
	return runWithin(t, scenario, seed, runner.DefaultTimeout)
}

func runWithin(t *testing.T, scenario feature.Scenario, seed uint64, timeout time.Duration) runner.Outcome {
	t.Helper()
	outcome := pool.Run(scenario, runner.Settings{Seed: seed}, timeout)
	if outcome.Err != nil {
		t.Fatal(outcome.Err)
	}
	return outcome
}
