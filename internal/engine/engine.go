package engine

import (
	"context"
	"io"

	"github.com/cucumber/godog"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/godogsteps"
	"github.com/seatrial/seatrial/internal/kube/controlplane"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/sim"
	"github.com/seatrial/seatrial/steps/vocabulary"
)

// Options configure an Engine.
type Options struct {
	// Subject is what is under test.
	Subject script.Subject
	// Progress is told about first-time set-up. Unset means nobody is.
	Progress io.Writer
	// Strict fails a scenario that has a warning: a step may have tested nothing, or something could not be judged.
	Strict bool
	// NoReplay sends every write to the API server, whatever a run's settings say.
	NoReplay bool
	// Godog adds ordinary godog steps and hooks. It runs once to list the steps, and then for each scenario. Unset means none.
	Godog func(*godog.ScenarioContext)
}

// Engine checks and runs scenarios. It is a runner.Engine.
type Engine struct {
	// Vocabulary is all that its scenarios can name.
	Vocabulary *script.Vocabulary
	options    Options
}

// New returns an engine. It starts nothing yet.
func New(options Options) *Engine {
	sim.SilenceLibraries()
	if options.Progress == nil {
		options.Progress = io.Discard
	}
	return &Engine{script.NewVocabulary(options.Subject, vocabulary.Topics(), godogsteps.Patterns(options.Godog)), options}
}

// Err says what is wrong with the subject's manifests. Check reports that too.
func (e *Engine) Err() error {
	_, err := e.Vocabulary.Blueprint()
	return err
}

// Check finds the mistakes in a scenario's tags, steps and arguments, with no control plane.
func (e *Engine) Check(scenario feature.Scenario) (mistakes []error) {
	if err := e.Err(); err != nil {
		return []error{err}
	}
	if _, err := readTags(scenario); err != nil {
		mistakes = append(mistakes, err)
	}
	sc := e.Vocabulary.DryScript(scenario)
	for _, step := range scenario.Steps {
		if _, err := sc.Bind(step); err != nil {
			mistakes = append(mistakes, err)
		}
	}
	return mistakes
}

// ResemblesStep reports whether a line of description is a step, or would be one with a slip put right.
func (e *Engine) ResemblesStep(text string) bool {
	return e.Err() == nil && e.Vocabulary.ResemblesStep(text)
}

// Relax splits a scenario with no mistakes into what it does, what it waits for and the
// time it lets pass. What it says of calls is left out. It makes the engine an explore.Engine.
func (e *Engine) Relax(scenario feature.Scenario) (lines []relaxed.Line) {
	sc := e.Vocabulary.DryScript(scenario)
	for _, step := range scenario.Steps {
		if isGodog, _ := sc.IsGodog(step); isGodog {
			lines = append(lines, relaxed.Line{Step: step})
			continue
		}
		lines = append(lines, sc.RelaxStep(step)...)
		_, _ = sc.Bind(step) // Later steps may use what it remembers.
	}
	return lines
}

// StartWorker starts a control plane, and first obtains one if need be.
func (e *Engine) StartWorker(ctx context.Context) (runner.Worker, error) {
	w, err := e.startWorker(ctx)
	if err != nil {
		return nil, err
	}
	return w, nil
}

func (e *Engine) startWorker(ctx context.Context) (*worker, error) {
	blueprint, err := e.Vocabulary.Blueprint()
	if err != nil {
		return nil, err
	}
	binaries, err := controlplane.Ensure(ctx, e.options.Progress)
	if err != nil {
		return nil, err
	}
	host, err := blueprint.Start(ctx, binaries)
	if err != nil {
		return nil, err
	}
	return &worker{engine: e, host: host}, nil
}
