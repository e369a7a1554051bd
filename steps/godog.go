package steps

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/cucumber/godog"

	"github.com/seatrial/seatrial/internal/runner"
)

// playback is one scenario as godog executes it.
type playback struct {
	*scene
	script  *script
	results []runner.StepResult
	// theirs is true for each step that the user defined with godog.
	theirs []bool

	done  int
	began time.Time
	// failure is the verdict, and bug what kept the execution from giving one.
	failure, bug error
}

// play has godog execute the scenario until a step fails, and fills in the results.
// The second error means that the execution itself went wrong.
//
// godog can select no single row of an outline, so it is given a scenario of
// blank steps, which get their texts just before they run.
func (s *scene) play(sc *script, results []runner.StepResult) (failure, err error) {
	p, dry := &playback{scene: s, script: sc, results: results}, sc.engine.dryScript(s.scenario)
	for _, source := range s.scenario.Steps {
		theirs, _ := dry.isGodog(source)
		if p.theirs = append(p.theirs, theirs); sc.engine.options.Godog != nil {
			_, _ = dry.bind(source) // Later steps may use what it remembers.
		}
	}
	blank := "Feature: f\nScenario: s\n" + strings.Repeat("* step\n", len(s.scenario.Steps))
	godog.TestSuite{
		// Not strict, so that our step wins over a pattern of the user's that fits it too. afterStep is strict in its place.
		Options: &godog.Options{
			Format: "progress", Output: io.Discard, NoColors: true, DefaultContext: context.WithValue(s.ctx, worldKey{}, s.World),
			FeatureContents: []godog.Feature{{Name: s.scenario.Path, Contents: []byte(blank)}},
		},
		ScenarioInitializer: p.initialize,
	}.Run()
	if p.bug == nil && p.failure == nil && p.done != len(s.scenario.Steps) {
		p.bug = fmt.Errorf("godog ran %d of the %d steps of %s", p.done, len(s.scenario.Steps), s.scenario.Location())
	}
	return p.failure, p.bug
}

func (p *playback) initialize(sc *godog.ScenarioContext) {
	defined := map[string]bool{}
	for i, step := range p.scenario.Steps {
		if !p.theirs[i] && !defined[step.Text] {
			defined[step.Text] = true
			sc.Step("^"+regexp.QuoteMeta(step.Text)+"$", p.ourStep)
		}
	}
	sc.Before(func(ctx context.Context, pickle *godog.Scenario) (context.Context, error) {
		describe(pickle, p.scenario)
		return ctx, nil
	})
	sc.StepContext().Before(p.beforeStep)
	if theirs := p.script.engine.options.Godog; theirs != nil {
		theirs(sc)
	}
	sc.StepContext().After(p.afterStep)
	sc.After(func(ctx context.Context, _ *godog.Scenario, err error) (context.Context, error) {
		p.failure = cmp.Or(p.failure, err) // If no step failed, a hook of the user's did.
		return ctx, nil
	})
}

func (p *playback) beforeStep(ctx context.Context, step *godog.Step) (context.Context, error) {
	if p.failure == nil {
		p.began = time.Now()
		if p.announce(p.done); p.theirs[p.done] {
			p.script.fill(step, p.scenario.Steps[p.done])
		}
	}
	return ctx, nil
}

func (p *playback) ourStep() (err error) {
	// godog would report a bug of ours as a failed step, which is a verdict.
	defer func() {
		if cause := recover(); cause != nil {
			p.bug = fmt.Errorf("internal error at %s:%d: %v", p.scenario.Path, p.scenario.Steps[p.done].Line, cause)
			err = p.bug
		}
	}()
	if p.failure != nil {
		return p.failure
	}
	return p.act(p.script)
}

func (p *playback) afterStep(ctx context.Context, _ *godog.Step, status godog.StepResultStatus, err error) (context.Context, error) {
	if p.failure != nil {
		return ctx, nil
	}
	if err == nil && status != godog.StepPassed {
		err = fmt.Errorf("godog reports the step as %s", status)
	}
	if err != nil && p.theirs[p.done] && status == godog.StepFailed {
		p.failure = p.follow(doesNotHold{err})
	} else {
		p.failure = p.follow(err)
	}
	p.results[p.done] = runner.StepResult{Status: runner.Passed, Duration: time.Since(p.began)}
	if p.done++; err != nil {
		return ctx, nil // godog has that error already.
	}
	return ctx, p.failure
}
