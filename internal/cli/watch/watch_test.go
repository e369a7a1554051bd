package watch_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/cli/watch"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// stage passes every scenario, and hands on each notice with the names of those that ran before it.
type stage struct {
	started int
	ran     []string
	notices chan []string
}

func (s *stage) Check(feature.Scenario) []error { return nil }
func (s *stage) ResemblesStep(string) bool      { return false }
func (s *stage) Close()                         {}

func (s *stage) StartWorker(context.Context) (runner.Worker, error) {
	s.started++
	return s, nil
}

func (s *stage) Run(_ context.Context, sc feature.Scenario, _ runner.Settings) (runner.Result, error) {
	s.ran = append(s.ran, sc.Name)
	return runner.Result{Steps: []runner.StepResult{{Status: runner.Passed}}}, nil
}

func (s *stage) Write(notice []byte) (int, error) {
	if strings.Contains(string(notice), "b.feature:") {
		s.ran = append(s.ran, "a mistake")
	}
	ran := s.ran
	s.ran = nil
	s.notices <- ran
	return len(notice), nil
}

func TestASaveRunsWhatItConcernsOnTheSameWorker(t *testing.T) {
	folder, scratch := t.TempDir(), t.TempDir()
	// By a rename, so that however slow the machine is, it is one event.
	save := func(name, text string) {
		t.Helper()
		draft := filepath.Join(scratch, "draft")
		if err := errors.Join(os.WriteFile(draft, []byte(text), 0o600), os.Rename(draft, filepath.Join(folder, name))); err != nil {
			t.Fatal(err)
		}
	}
	save("a.feature", "Feature: f\nScenario: a\n* I apply \"data.yaml\"")
	save("b.feature", "Feature: f\nScenario: b\n* step")

	s := &stage{notices: make(chan []string)}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		ended <- watch.Run(ctx, s, feature.Selection{Paths: []string{folder}}, runner.Options{Parallel: 1}, func() []runner.Reporter { return nil }, s)
	}()
	expect := func(want ...string) {
		t.Helper()
		if got := <-s.notices; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect("a", "b")
	save("b.feature", "nonsense")
	expect("a mistake")
	save("b.feature", "Feature: f\nScenario: b again\n* step")
	expect("b again")
	save("notes.txt", "")
	save("data.yaml", "")
	expect("a")
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) || s.started != 1 {
		t.Errorf("it ended with %v, having started %d workers", err, s.started)
	}
}
