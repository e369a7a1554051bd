package steps

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/script/grammar"
)

type (
	// An action does what a step says.
	action func(*scene) error
	// A check returns nil if an assertion holds at this instant, and otherwise
	// says what it found. It changes nothing, since it may run in mid-reconcile.
	check func(*scene) error
)

// step is one entry of the vocabulary. Either act or assert is set. Both read
// their arguments at once, so that lint can report a bad one with no world.
type step struct {
	wording string
	help    string
	// example is a step's text, and on further lines its doc string or table.
	example string
	act     func(*args) action
	assert  func(*args) check
	// relax says what becomes of the step when faults are added to its scenario.
	// Unset means that an action stays as it is, and an assertion is waited for.
	relax func(*args, feature.Step) []explore.Line

	pattern *grammar.Pattern
}

type topic struct {
	title string
	steps []step
}

func newCatalogue(kits []Kit, ownKinds ...fakecloud.Kind) []topic {
	topics := []topic{
		{"Clusters", slices.Concat(clusterSteps(), backupSteps())},
		{"Machines", slices.Concat(machineSteps(), joinSteps())},
		{"Objects", slices.Concat(objectSteps(), rememberSteps())},
		{"Time", slices.Concat(timeSteps(), patienceSteps())},
		{"Assertions about objects", objectAssertions()},
		{"Assertions about the cloud", slices.Concat(inventoryAssertions(), callSteps())},
		{"Faults in the cloud", faultSteps()},
		{"Behind the operator's back", someoneSteps()},
		{"What was there before", restoreSteps()},
		{"The operator", operatorSteps()},
		{"Faults in the API server", apiServerSteps()},
		{"The provider contract", contractSteps()},
		{"The whole world", stateSteps()},
	}
	for _, kit := range kits {
		if len(kit.Steps) > 0 {
			topics = append(topics, topic{"The " + kit.Name + " kit", kitSteps(kit)})
		}
	}
	for _, t := range topics {
		for i := range t.steps {
			t.steps[i].pattern = grammar.Compile(t.steps[i].wording, ownKinds...)
		}
	}
	return topics
}

// catalogue is the vocabulary.
type catalogue struct {
	topics []topic
	// godog holds the patterns of the user's godog steps.
	godog []*regexp.Regexp
	// found remembers each text's match: a run looks every step up several times.
	found sync.Map
}

type lookup struct {
	step  *step
	match *grammar.Match
}

func (c *catalogue) each(visit func(*step) bool) {
	for _, t := range c.topics {
		for i := range t.steps {
			if !visit(&t.steps[i]) {
				return
			}
		}
	}
}

// find returns the step that a normalised text is.
func (c *catalogue) find(text string) (lookup, error) {
	if known, ok := c.found.Load(text); ok {
		return known.(lookup), nil
	}
	for _, match := range []func(*grammar.Pattern, string) *grammar.Match{(*grammar.Pattern).Match, (*grammar.Pattern).MatchLeniently} {
		for s := range c.each {
			if m := match(s.pattern, text); m != nil {
				c.found.Store(text, lookup{s, m})
				return lookup{s, m}, nil
			}
		}
	}
	if len(c.godogMatches(text)) > 0 {
		return lookup{}, errors.New("a godog step must stand alone, with no words before it: to use it here, make it a steps.Step")
	}
	return lookup{}, c.unknown(text)
}

// headline is the example without its doc string or table.
func (s *step) headline() string {
	first, _, _ := strings.Cut(s.example, "\n")
	return first
}
