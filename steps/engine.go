package steps

import (
	"context"
	"io"
	"slices"
	"sync"

	"github.com/seatrial/seatrial/harness/controlplane"
	"github.com/seatrial/seatrial/harness/feature"
	"github.com/seatrial/seatrial/harness/runner"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/steps/internal/document"
)

// Options configure an Engine.
type Options struct {
	// Kits are the operator under test. The first with a cloud is the default one.
	Kits []Kit
	// Progress is told about first-time set-up. Unset means nobody is.
	Progress io.Writer
}

// Engine checks and runs scenarios. It is a runner.Engine.
type Engine struct {
	options   Options
	catalogue *catalogue
	blueprint func() (*world.Blueprint, error)
	kindNames func() []string
}

// NewEngine returns an engine. It starts nothing yet.
func NewEngine(options Options) *Engine {
	world.SilenceLibraries()
	if options.Progress == nil {
		options.Progress = io.Discard
	}
	e := &Engine{options: options, catalogue: &catalogue{topics: newCatalogue(options.Kits)}}
	e.blueprint = sync.OnceValues(func() (*world.Blueprint, error) {
		var families []world.Family
		for _, kit := range options.Kits {
			families = append(families, kit.Family)
		}
		return world.NewBlueprint(families...)
	})
	e.kindNames = sync.OnceValue(func() []string {
		blueprint, _ := e.blueprint()
		return blueprint.KindNames()
	})
	return e
}

// Check finds the mistakes in a scenario's tags, steps and arguments, with no control plane.
func (e *Engine) Check(scenario feature.Scenario) (mistakes []error) {
	if _, err := e.blueprint(); err != nil {
		return []error{err}
	}
	if _, err := readTags(scenario); err != nil {
		mistakes = append(mistakes, err)
	}
	sc := e.dryScript(scenario)
	for _, source := range scenario.Steps {
		if _, err := sc.bind(source); err != nil {
			mistakes = append(mistakes, err)
		}
	}
	return mistakes
}

// dryScript reads a scenario with no world.
func (e *Engine) dryScript(scenario feature.Scenario) (sc *script) {
	return e.newScript(scenario, func(name string) (any, bool) {
		// What will be remembered is not known yet. A 1 fits most places.
		return 1, sc.remembered[name]
	})
}

func (e *Engine) newScript(scenario feature.Scenario, variables document.Variables) *script {
	return &script{engine: e, scenario: scenario, variables: variables, remembered: map[string]bool{}, kinds: slices.Clip(e.kindNames())}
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
	blueprint, err := e.blueprint()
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
