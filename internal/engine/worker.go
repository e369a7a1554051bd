package engine

import (
	"context"
	"errors"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/godogsteps"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/sim"
)

// worker runs scenarios on one control plane.
type worker struct {
	engine *Engine
	host   *sim.Host
}

func (w *worker) Close() { w.host.Stop() }

// begin starts the world of a scenario.
func (w *worker) begin(ctx context.Context, scenario feature.Scenario, settings runner.Settings) (*script.Scene, tags, error) {
	tags, err := readTags(scenario)
	if err != nil {
		return nil, tags, err
	}
	simulated, err := w.host.Begin(ctx, sim.Options{
		Name: scenario.Title(), Seed: tags.seedOr(settings.Seed), Waive: tags.waived,
		RealTime: settings.RealTime, NoReplay: settings.NoReplay || w.engine.options.NoReplay,
	})
	if err != nil {
		return nil, tags, err
	}
	return script.NewScene(ctx, simulated, w.engine.Vocabulary, scenario), tags, nil
}

func (w *worker) Run(ctx context.Context, scenario feature.Scenario, settings runner.Settings) (result runner.Result, err error) {
	s, tags, err := w.begin(ctx, scenario, settings)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, s.World.Close()) }()

	result = runner.Result{Steps: make([]runner.StepResult, len(scenario.Steps)), Trace: s.World.Trace}
	failure, err := w.play(s, result.Steps)
	if err != nil || errors.Is(ctx.Err(), context.Canceled) {
		return result, errors.Join(err, ctx.Err())
	}
	result.Elapsed = s.World.Clock.Elapsed()
	conclude(s, &result, failure, tags)
	for _, api := range s.World.APIServers.All() {
		result.Replayed += api.Replayed()
		result.SpoiledByReplay = result.SpoiledByReplay || api.SpoiledByReplay()
	}
	if settings.Confirms != nil && result.Failure == nil {
		s.End.Warnings = append(s.End.Warnings, settings.Confirms.Unconfirmed())
	}
	addNotes(s, &result, w.engine.options.Strict && !settings.Lenient) // With --strict this can fail it.
	if settings.WantEndState && result.Failure == nil {
		result.EndState = describeEnd(s)
		result.EndState.Retains = result.EndState.Retains || tags.allowsLeaks()
	}
	return result, nil
}

// play does the scenario's steps until one fails, and fills in their results.
// The second error means that the execution itself went wrong.
func (w *worker) play(s *script.Scene, results []runner.StepResult) (failure, err error) {
	if initializer := w.engine.options.Godog; initializer != nil {
		return godogsteps.Play(s, initializer, results)
	}
	for index := range results {
		began := time.Now()
		failure = s.Perform(index)
		results[index] = runner.StepResult{Status: runner.Passed, Duration: time.Since(began)}
		if failure != nil {
			break
		}
	}
	return failure, nil
}
