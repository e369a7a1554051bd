package steps

import (
	"context"
	"errors"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/trace"
)

// worker runs scenarios on one control plane.
type worker struct {
	engine *Engine
	host   *world.Host
}

func (w *worker) Close() { w.host.Stop() }

// begin starts the world of a scenario.
func (w *worker) begin(ctx context.Context, scenario feature.Scenario, settings runner.Settings) (*scene, *script, tags, error) {
	tags, err := readTags(scenario)
	if err != nil {
		return nil, nil, tags, err
	}
	stage, err := w.host.Begin(ctx, world.Options{
		Name: scenario.Title(), Seed: tags.seedOr(settings.Seed), RealTime: settings.RealTime, Waive: tags.waived,
	})
	if err != nil {
		return nil, nil, tags, err
	}
	s := newScene(ctx, stage, w.engine.options.Kits, scenario)
	return s, w.engine.newScript(scenario, s.variable), tags, nil
}

func (w *worker) Run(ctx context.Context, scenario feature.Scenario, settings runner.Settings) (result runner.Result, err error) {
	s, script, tags, err := w.begin(ctx, scenario, settings)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	result = runner.Result{Steps: make([]runner.StepResult, len(scenario.Steps)), Trace: s.Trace()}
	failure, err := s.play(script, result.Steps)
	if err != nil || errors.Is(ctx.Err(), context.Canceled) {
		return result, errors.Join(err, ctx.Err())
	}
	result.Elapsed = s.Elapsed()
	s.conclude(&result, failure, tags)
	s.addNotes(&result, w.engine.options.Strict && !settings.Lenient)
	if settings.Survey && result.Failure == nil {
		result.Survey = s.survey()
		result.Survey.Retains = result.Survey.Retains || tags.allowsLeaks()
	}
	return result, nil
}

// perform does one step and lets the world settle.
func (s *scene) perform(sc *script, index int) error {
	s.announce(index)
	return s.follow(s.act(sc))
}

func (s *scene) announce(index int) {
	source := s.scenario.Steps[index]
	s.current = index
	s.Record(&trace.Entry{Type: trace.Step, Actor: trace.Scenario, Text: source.Keyword + " " + source.Text})
}

// act does the step that was last announced.
func (s *scene) act(sc *script) error {
	run, err := sc.bind(s.scenario.Steps[s.current])
	if err != nil {
		return err
	}
	return run(s)
}

// follow gives the verdict on a step that came to err, and lets the world settle.
func (s *scene) follow(err error) error {
	defer s.checkDowntime()
	switch {
	case s.Err() != nil:
		// What stopped the world is the cause of whatever the step then saw.
		return s.Err()
	case err != nil:
		return s.blame()(err)
	}
	return s.Settle()
}
