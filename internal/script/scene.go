package script

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kube/gateway"
	"github.com/seatrial/seatrial/internal/sim"
)

// Scene is a world together with what its steps remember. Every step acts on it.
type Scene struct {
	World *sim.World
	// API leads to the API server that the running step or check is about.
	API *gateway.Gateway
	// Script reads the steps.
	Script   *Script
	Context  context.Context
	Scenario feature.Scenario
	// Current is the index of the step that is running.
	Current int
	// Optional is set while a step runs that begins with "if possible".
	Optional bool

	// Memory holds what "I remember" has stored, and cloudVariables what the clouds supply.
	Memory         map[string]any
	cloudVariables map[string]func() string
	// LastCloud is the cloud of the latest fixture or "someone" step.
	LastCloud string
	Calls     CallLog
	// closingChecks wait for the end, such as the check that a fault fired.
	closingChecks []func() error
	// Narrowed are the objects that steps have been narrowed to.
	Narrowed []object.Key
	// Warnings are about steps that may have tested nothing.
	Warnings []string
	// Assuming is set while the assertion after "assuming that" runs.
	Assuming bool
	// downtime is the latest crash from which the operator did not restart by itself, if any.
	downtime *downtime
	// ShortWaits follows the waits that took less time than they say.
	ShortWaits shortWaits
}

// NewScene returns the scene of a scenario in a new world.
func NewScene(ctx context.Context, w *sim.World, vocabulary *Vocabulary, scenario feature.Scenario) *Scene {
	s := &Scene{World: w, API: w.APIServers.Home, Context: ctx, Scenario: scenario, Memory: map[string]any{}, cloudVariables: map[string]func() string{}}
	s.Script = vocabulary.newScript(scenario, s.Variable)
	for _, definition := range w.Blueprint.Clouds {
		for name, value := range w.Cloud.Fake(definition.Name).Variables {
			s.cloudVariables[name] = sync.OnceValue(value)
		}
	}
	return s
}

// List returns the objects of a kind that a user would find: the stored ones, and also Nodes and Events.
func (s *Scene) List(kind schema.GroupKind) []*unstructured.Unstructured {
	return s.World.Objects(s.API).List(kind)
}

// Get returns one of the objects that List would, or nil.
func (s *Scene) Get(key object.Key) *unstructured.Unstructured {
	return s.World.Objects(s.API).Get(key)
}

// Last is Get, but for an object that is gone it returns its last state.
func (s *Scene) Last(key object.Key) *unstructured.Unstructured {
	return s.World.Objects(s.API).Last(key)
}

func (s *Scene) Variable(name string) (any, bool) {
	if value, ok := s.Memory[name]; ok {
		return value, true
	}
	if value, ok := s.cloudVariables[name]; ok {
		return value(), true
	}
	return nil, false
}

// Blame returns a function that lays an error on the step that is running now.
func (s *Scene) Blame() func(error) error {
	step := s.Current
	return func(err error) error {
		if err == nil {
			return nil
		}
		return StepFailure{step, err}
	}
}
