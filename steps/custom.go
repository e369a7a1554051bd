package steps

import (
	"context"
	"strings"
	"time"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/script/document"
)

// Step is a kit's addition to the vocabulary.
type Step struct {
	// Wording is written as the manual shows it. It may have [optional parts],
	// (one|of) several, "QUOTED" texts in capitals, <name>, <number> and <duration>.
	Wording string
	Help    string
	// Example is a step's text, and on further lines its doc string.
	Example string
	// Assertion is true if the step only looks. It can then follow "within", "for" and "from now on".
	Assertion bool
	// Bind reads all the arguments and returns what the step does. Lint calls it too, with no world.
	Bind func(Args) Action
}

// Action is what a step does. An error fails the step.
type Action func(context.Context, *world.World) error

// Args reads the arguments of a step. A bad one is reported with its file and
// line, and the action is then never run.
type Args struct{ a *args }

// Text returns the quoted text in a place such as "RELEASE", or "" if the step leaves it out.
func (a Args) Text(place string) string { return a.a.text(place) }

// Chose reports whether the step has an optional part or an alternative, given in lower case.
func (a Args) Chose(words string) bool { return a.a.Chose(words) }

// Name returns the <name>. The namespace is default unless given.
func (a Args) Name() (namespace, name string) {
	key := a.a.named("")
	return key.Namespace, key.Name
}

// Number returns the <number>, from 1 to the limit.
func (a Args) Number(limit int) int { return a.a.number("number", limit) }

// Duration returns the <duration>.
func (a Args) Duration() time.Duration { return a.a.duration() }

// Document returns the doc string as JSON.
func (a Args) Document() []byte { return []byte(document.Show(a.a.document())) }

// DocumentFor is Document for some of the fields of a kind of object, written as Kind or Kind.group.
// A field that the kind does not have, or a value of the wrong type, is reported.
func (a Args) DocumentFor(kind string) []byte {
	text := a.Document()
	name, _, _ := strings.Cut(kind, ".")
	a.a.checkKind(name)
	a.a.mustSuit(a.a.documentUsage(), view{}.of(a.a.definitionsNamed(kind)))
	return text
}

// Refuse reports a mistake in the arguments. It ignores nil.
func (a Args) Refuse(err error) { a.a.refuse(err) }

func kitSteps(kit Kit) []step {
	var steps []step
	for _, custom := range kit.Steps {
		bind := func(a *args) func(*scene) error {
			run := custom.Bind(Args{a})
			return func(s *scene) error { return run(s.ctx, s.World) }
		}
		s := step{wording: custom.Wording, help: custom.Help, example: custom.Example}
		if custom.Assertion {
			s.assert = func(a *args) check { return bind(a) }
		} else {
			// Nothing tells which of a user's errors are claims, so all count as such.
			s.act = func(a *args) action { return asClaim(bind(a)) }
		}
		steps = append(steps, s)
	}
	return steps
}
