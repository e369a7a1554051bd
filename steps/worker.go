package steps

import (
	"context"
	"errors"
	"fmt"

	"github.com/seatrial/seatrial/harness/trace"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/harness/feature"
	"github.com/seatrial/seatrial/internal/harness/runner"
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
	result.Elapsed, result.Notes = s.Elapsed(), s.remarks()
	s.conclude(&result, failure, tags)
	if s.disclose(&result, w.engine.options.Strict); settings.Survey && result.Failure == nil {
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
	switch {
	case s.Err() != nil:
		// What stopped the world is the cause of whatever the step then saw.
		return s.Err()
	case err != nil:
		return s.blame()(err)
	}
	return s.Settle()
}

// conclude gives the verdict, from what the steps came to and the checks at the end.
func (s *scene) conclude(result *runner.Result, failure error, tags tags) {
	if unmet, ok := errors.AsType[unmetAssumption](failure); ok {
		result.Steps[s.current].Status = runner.Skipped
		result.Notes = append(result.Notes, NotApplicable+s.Trace().Masker()(unmet.Error()))
		return
	}
	last := len(s.scenario.Steps) - 1
	during := s.current
	if failure == nil {
		failure, during = s.Finish(), -1
	}
	known := tags.expects(failure, last)
	// A fault that never fired spoils a pass, and a known failure too if it had its chance.
	if failure == nil || known && s.current == last {
		if unsettled := s.settleUp(); unsettled != nil {
			failure, known, during = unsettled, false, -1
		}
	}
	switch {
	case failure == nil && tags.knownFailure != "":
		failure = fmt.Errorf("the scenario is tagged %s, but it passes: if the bug is fixed, remove the tag", tags.knownFailure)
	case failure == nil:
		return
	case !known && tags.knownFailure != "":
		failure = fmt.Errorf("%w\nthis is not the failure that %s expects", failure, tags.knownFailure)
	}
	explained := s.explain(failure, during)
	if explained.Step >= 0 {
		result.Steps[explained.Step].Status = runner.Failed
	}
	if known {
		result.Notes = append(result.Notes, "known failure: "+explained.Message)
		return
	}
	result.Failure = explained
}
