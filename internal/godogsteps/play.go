package godogsteps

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
	"github.com/seatrial/seatrial/internal/script"
)

// playback is one scenario as godog executes it.
type playback struct {
	*script.Scene
	initializer func(*godog.ScenarioContext)
	results     []runner.StepResult
	// isGodog is true for each step that the user defined with godog.
	isGodog []bool

	done  int
	began time.Time
	// failure is the verdict, and bug what kept the execution from giving one.
	failure, bug error
}

// Play has godog execute the scenario until a step fails, and fills in the results.
// The second error means that the execution itself went wrong.
//
// godog can select no single row of an outline, so it is given a scenario of
// blank steps, which get their texts just before they run.
func Play(s *script.Scene, initializer func(*godog.ScenarioContext), results []runner.StepResult) (failure, err error) {
	p, dry := &playback{Scene: s, initializer: initializer, results: results}, s.Script.Vocabulary.DryScript(s.Scenario)
	for _, step := range s.Scenario.Steps {
		isGodog, _ := dry.IsGodog(step)
		p.isGodog = append(p.isGodog, isGodog)
		_, _ = dry.Bind(step) // Later steps may use what it remembers.
	}
	blank := "Feature: f\nScenario: s\n" + strings.Repeat("* step\n", len(s.Scenario.Steps))
	godog.TestSuite{
		// Not strict, so that our step wins over a pattern of the user's that fits it too. afterStep is strict in its place.
		Options: &godog.Options{
			Format: "progress", Output: io.Discard, NoColors: true, DefaultContext: context.WithValue(s.Context, handleKey{}, s.Handle()),
			FeatureContents: []godog.Feature{{Name: s.Scenario.Path, Contents: []byte(blank)}},
		},
		ScenarioInitializer: p.initialize,
	}.Run()
	if p.bug == nil && p.failure == nil && p.done != len(s.Scenario.Steps) {
		p.bug = fmt.Errorf("godog ran %d of the %d steps of %s", p.done, len(s.Scenario.Steps), s.Scenario.Location())
	}
	return p.failure, p.bug
}

func (p *playback) initialize(sc *godog.ScenarioContext) {
	defined := map[string]bool{}
	for i, step := range p.Scenario.Steps {
		if !p.isGodog[i] && !defined[step.Text] {
			defined[step.Text] = true
			sc.Step("^"+regexp.QuoteMeta(step.Text)+"$", p.ourStep)
		}
	}
	sc.Before(func(ctx context.Context, pickle *godog.Scenario) (context.Context, error) {
		describe(pickle, p.Scenario)
		return ctx, nil
	})
	sc.StepContext().Before(p.beforeStep)
	p.initializer(sc)
	sc.StepContext().After(p.afterStep)
	sc.After(func(ctx context.Context, _ *godog.Scenario, err error) (context.Context, error) {
		p.failure = cmp.Or(p.failure, err) // If no step failed, a hook of the user's did.
		return ctx, nil
	})
}

func (p *playback) beforeStep(ctx context.Context, step *godog.Step) (context.Context, error) {
	if p.failure == nil {
		p.began = time.Now()
		p.BeginStep(p.done)
		if p.isGodog[p.done] {
			fillIn(p.Script, step, p.Scenario.Steps[p.done])
		}
	}
	return ctx, nil
}

func (p *playback) ourStep() (err error) {
	// godog would report a bug of ours as a failed step, which is a verdict.
	defer func() {
		if cause := recover(); cause != nil {
			p.bug = fmt.Errorf("internal error at %s:%d: %v", p.Scenario.Path, p.Scenario.Steps[p.done].Line, cause)
			err = p.bug
		}
	}()
	if p.failure != nil {
		return p.failure
	}
	return p.RunStep()
}

func (p *playback) afterStep(ctx context.Context, _ *godog.Step, status godog.StepResultStatus, err error) (context.Context, error) {
	if p.failure != nil {
		return ctx, nil
	}
	if err == nil && status != godog.StepPassed {
		err = fmt.Errorf("godog reports the step as %s", status)
	}
	if err != nil && p.isGodog[p.done] && status == godog.StepFailed {
		p.failure = p.FinishStep(script.DoesNotHold(err))
	} else {
		p.failure = p.FinishStep(err)
	}
	p.results[p.done] = runner.StepResult{Status: runner.Passed, Duration: time.Since(p.began)}
	p.done++
	if err != nil {
		return ctx, nil // godog has that error already.
	}
	return ctx, p.failure
}
