package steps

import (
	"context"
	"io"
	"slices"
	"sync"

	"github.com/cucumber/godog"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kube/controlplane"
	"github.com/seatrial/seatrial/internal/profile"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/script/document"
)

// Options configure an Engine.
type Options struct {
	// Kits are the operator under test. The first with a cloud is the default one.
	Kits []Kit
	// Progress is told about first-time set-up. Unset means nobody is.
	Progress io.Writer
	// Operator runs in place of the controllers of its cloud's kit, and no other kit is used. Unset means the kits' own.
	Operator *profile.Profile
	// Strict fails a scenario that has a warning: a step may have tested nothing, or something could not be judged.
	Strict bool
	// Godog adds ordinary godog steps and hooks. It runs once to list the steps, and then for each scenario. Unset means none.
	Godog func(*godog.ScenarioContext)
}

// Engine checks and runs scenarios. It is a runner.Engine.
type Engine struct {
	options   Options
	catalogue *catalogue
	blueprint func() (*world.Blueprint, error)
	kindNames func() []string
	// definitions and resourceShapes say which fields objects and cloud resources can have.
	definitions    func() []world.Definition
	resourceShapes func() resourceShapes
	// fakes says what the kits' clouds hold and answer, and resourceKinds lists all that steps can name.
	fakes         []fakecloud.Declaration
	resourceKinds []fakecloud.Kind
	// fixtureNames are the variables that the kits supply.
	fixtureNames []string
}

// NewEngine returns an engine. It starts nothing yet.
func NewEngine(options Options) *Engine {
	world.SilenceLibraries()
	if options.Progress == nil {
		options.Progress = io.Discard
	}
	var refusal error
	if options.Operator != nil {
		var kit Kit
		kit, refusal = outsideKit(options.Operator, options.Kits)
		options.Kits = []Kit{kit}
	}
	e := &Engine{options: options}
	e.fakes, e.fixtureNames = declareFakes(options.Kits)
	e.resourceKinds = resourceKinds(e.fakes)
	ownKinds := e.resourceKinds[len(fakecloud.Kinds()):]
	e.catalogue = &catalogue{topics: newCatalogue(options.Kits, ownKinds...), godog: godogPatterns(options.Godog)}
	e.blueprint = sync.OnceValues(func() (*world.Blueprint, error) {
		if refusal != nil {
			return nil, refusal
		}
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
	e.definitions = sync.OnceValue(func() []world.Definition {
		blueprint, _ := e.blueprint()
		return blueprint.Definitions()
	})
	e.resourceShapes = sync.OnceValue(func() resourceShapes { return newResourceShapes(e.fakes) })
	return e
}

// Err says what is wrong with the engine's kits or its profile. Check reports that too.
func (e *Engine) Err() error {
	_, err := e.blueprint()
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
	sc = e.newScript(scenario, func(name string) (any, bool) {
		// What will be remembered is not known yet. A 1 fits most places.
		return 1, sc.remembered[name]
	})
	sc.dry = true
	return sc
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
