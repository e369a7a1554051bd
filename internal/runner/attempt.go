package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
)

// grace is how long a worker has to return once told to, so that one that hangs
// does not hang the run.
const grace = 10 * time.Second

func closeAll(workers ...Worker) {
	var closing sync.WaitGroup
	for _, worker := range workers {
		closing.Go(worker.Close)
	}
	closed := make(chan struct{})
	go func() {
		closing.Wait()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(grace):
	}
}

// attempt runs a scenario, and returns even if the worker panics or hangs.
func attempt(ctx context.Context, worker Worker, sc feature.Scenario, settings Settings) (Result, error) {
	var result Result
	done := make(chan error, 1)
	go func() {
		var err error
		// Deferred, so that a panic in a step costs the run but not its reports.
		defer func() {
			if v := recover(); v != nil {
				err = fmt.Errorf("internal error: %v", v)
			}
			done <- err
		}()
		result, err = worker.Run(ctx, sc, settings)
		if err == nil {
			err = result.check(sc)
		}
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return result, err
	case <-time.After(grace):
		return Result{}, context.Cause(ctx)
	}
}

// check keeps a bug in an engine from becoming a pass.
func (r Result) check(sc feature.Scenario) error {
	switch {
	case len(r.Steps) != len(sc.Steps):
		return fmt.Errorf("internal error: %d results for %d steps", len(r.Steps), len(sc.Steps))
	case r.Failure != nil && (r.Failure.Step < -1 || r.Failure.Step >= len(sc.Steps)):
		return fmt.Errorf("internal error: a failure in step %d of %d: %s", r.Failure.Step+1, len(sc.Steps), r.Failure.Message)
	case r.Failure == nil && r.Inconclusive == "" && slices.ContainsFunc(r.Steps, func(s StepResult) bool { return s.Status != Passed }):
		return errors.New("internal error: a step did not pass, and no reason was given")
	}
	return nil
}
