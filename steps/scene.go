package steps

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/feature"
)

// scene is a world together with what its steps remember.
type scene struct {
	*world.World
	// API is the API server that the running step or check is about.
	*world.API
	ctx      context.Context
	scenario feature.Scenario
	// current is the index of the step that is running.
	current int
	// optional is set while a step runs that begins with "if possible".
	optional bool

	memory   map[string]any
	fixtures map[string]func() string
	// lastCloud is the cloud of the latest fixture or "someone" step.
	lastCloud string
	calls     callLog
	// closingChecks wait for the end, such as the check that a fault fired.
	closingChecks []func() error
	// narrowed are the objects that steps have been narrowed to.
	narrowed []object.Key
	// warnings are about steps that may have tested nothing.
	warnings []string
	// assuming is set while the assertion after "assuming that" runs.
	assuming bool
	// downtime is the latest crash from which the operator did not restart by itself, if any.
	downtime *downtime
	// shortWaits follows the waits that took less time than they say.
	shortWaits shortWaits
	kits       []Kit
}

func newScene(ctx context.Context, w *world.World, kits []Kit, scenario feature.Scenario) *scene {
	s := &scene{World: w, API: w.API, ctx: ctx, scenario: scenario, kits: kits, memory: map[string]any{}, fixtures: map[string]func() string{}}
	for _, kit := range kits {
		if provider, ok := w.Member(kit.Name).(Provider); ok {
			for name, value := range provider.Variables() {
				s.fixtures[name] = sync.OnceValue(value)
			}
		}
	}
	return s
}

func (s *scene) variable(name string) (any, bool) {
	if value, ok := s.memory[name]; ok {
		return value, true
	}
	if value, ok := s.fixtures[name]; ok {
		return value(), true
	}
	return nil, false
}

// stepFailure is the failure of a step, which may come to light during a later one.
type stepFailure struct {
	step int
	error
}

func (f stepFailure) Unwrap() error { return f.error }

// blame returns a function that lays an error on the step that is running now.
func (s *scene) blame() func(error) error {
	step := s.current
	return func(err error) error {
		if err == nil {
			return nil
		}
		return stepFailure{step, err}
	}
}

// narrow resolves the object after "for". It need not exist yet, but if it
// never does then the name is wrong, and the step has tested nothing.
func (s *scene) narrow(r *reference) (object.Key, error) {
	key, err := s.resolve(r)
	if err == nil && s.Last(key) == nil && s.assuming {
		return key, s.neverExisted(key)
	}
	if err == nil && s.Last(key) == nil && !slices.Contains(s.narrowed, key) {
		s.narrowed = append(s.narrowed, key)
		s.atEnd(func() error {
			if s.Last(key) == nil {
				return s.neverExisted(key)
			}
			return nil
		})
	}
	return key, err
}

// mismatch is an assertion's account of why it does not hold.
type mismatch struct {
	expected, actual string
}

func (m mismatch) Error() string {
	return fmt.Sprintf("expected: %s\nactual:   %s", m.expected, m.actual)
}

// about ties an error to an object, whose conditions the report then shows.
type about struct {
	key object.Key
	error
}

func (a about) Unwrap() error { return a.error }
