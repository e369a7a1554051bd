package steps

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/expression"
	"github.com/seatrial/seatrial/internal/script/grammar"
)

// longestStep bounds the text of a step, without its doc string.
const longestStep = 4096

// script is what is known of a scenario from its text, up to some step.
type script struct {
	engine    *Engine
	scenario  feature.Scenario
	variables document.Variables
	// remembered holds the keys of the "I remember" steps so far.
	remembered map[string]bool
	// kinds holds the names of the kinds known so far.
	kinds []string
	// applied holds the definitions in the CRDs that steps have applied so far.
	applied []world.Definition
	// dry is set if there is no world, so that variables have no values yet.
	dry bool
	// justCleared is set if the step before cleared the call log.
	justCleared bool
}

// args reads the arguments of one step. A bad one is noted, and its getter
// returns a zero value, so a step reads them all and never checks for errors.
type args struct {
	*grammar.Match
	*script
	step feature.Step
	// attachmentRead is set once the step has asked for its doc string or table.
	attachmentRead bool
	manifestsRead  bool
	// attachment is the source of the documents that the step has read.
	attachment attachment
	// site names the API server that the step is about. Unset means the usual one.
	site    string
	mistake *feature.Error
	// asserting is set once an assertion is being read, and assuming if that follows "assuming that".
	asserting, assuming bool
	// prefixed is set if words such as "within" come before the assertion.
	prefixed bool
	// onlyGrows is set by an assertion that, once false, can never hold again.
	onlyGrows bool
	// clears is set by the step that clears the call log.
	clears bool
}

// bind turns a step into what it does.
func (sc *script) bind(source feature.Step) (action, error) {
	a := &args{script: sc, step: source}
	if len(source.Text) > longestStep {
		a.refuse(fmt.Errorf("the step is longer than %d bytes: move its content to a doc string or a file", longestStep))
		return nil, a.mistake
	}
	if theirs, err := sc.isGodog(source); theirs {
		if a.refuse(err); err != nil {
			return nil, a.mistake
		}
		return func(*scene) error { return errors.New("a godog step runs only as part of a whole scenario") }, nil
	}
	var run action
	a.checkVariables(source.Text, sc.scenario.Path, source.Line)
	if s := a.find(a.cutSite(a.expand(source.Text))); s != nil && s.act != nil {
		run = s.act(a)
	} else if s != nil {
		run = patiently(a.claim(s))
	}
	sc.justCleared = a.clears
	if a.site != "" && a.mistake == nil && !a.has("KIND") && !a.manifestsRead {
		a.refuse(fmt.Errorf(`only a step about objects can be "in the %s cluster"`, a.site))
	}
	if !a.attachmentRead && (source.DocString != nil || source.Table != nil) {
		a.refuse(errors.New("this step takes no doc string or table; the steps that do end in a colon"))
	}
	if a.mistake != nil {
		return nil, a.mistake
	}
	return a.onSite(run), nil
}

func (a *args) expand(text string) string {
	variables := a.variables.Unescaping()
	return grammar.Normalise(grammar.Rewrite(text,
		func(outside string) string {
			return variables.Expand(outside, func(value string) string { return value })
		},
		func(inside string) string { return variables.Expand(inside, strings.NewReplacer(`"`, `\"`).Replace) }))
}

// find looks a text up, and makes its values the ones that the getters read.
func (a *args) find(text string) *step {
	found, err := a.engine.catalogue.find(text)
	a.refuse(err)
	a.Match = found.match
	return found.step
}

// refuse notes the first mistake in the step. It ignores nil.
func (a *args) refuse(err error) { a.refuseAt(a.scenario.Path, a.step.Line, err) }

func (a *args) refuseAt(path string, line int, err error) {
	if err != nil && a.mistake == nil {
		a.mistake = &feature.Error{Path: path, Line: line, Message: err.Error()}
	}
}

func (a *args) has(place string) bool {
	_, present := a.Raw(place)
	return present
}

// text returns a quoted value, which may not be blank.
func (a *args) text(place string) string {
	if a.has(place) && strings.TrimSpace(a.Value(place)) == "" {
		a.refuse(fmt.Errorf("the quotes for %s are empty", place))
	}
	return a.Value(place)
}

func (a *args) duration() time.Duration {
	duration, err := grammar.ParseDuration(a.Value("duration"))
	a.refuse(err)
	return duration
}

// span is a duration during which something is to happen, so zero would test nothing.
func (a *args) span() time.Duration {
	duration := a.duration()
	if duration == 0 {
		a.refuse(errors.New("the duration must be more than zero"))
	}
	return duration
}

func (a *args) count() grammar.Count {
	count, err := grammar.ParseCount(a.Value("count"))
	a.refuse(err)
	return count
}

func (a *args) number(place string, limit int) int {
	n, err := grammar.ParseNumber(a.Value(place), limit)
	a.refuse(err)
	return n
}

func (a *args) test(scope expression.Scope) *expression.Expression {
	test, err := expression.CompileTest(a.text("CEL"), scope)
	a.refuse(err)
	return test
}

// assertion reads the <assertion> after a prefix. Read the other arguments first.
func (a *args) assertion() check {
	text, _ := a.Raw("assertion")
	s := a.find(text)
	if s == nil {
		return nil
	}
	if s.assert == nil {
		a.refuse(fmt.Errorf("only an assertion about one instant can follow here, and %q is not one", text))
		return nil
	}
	a.prefixed = true
	return a.onSite(a.claim(s))
}

// claim reads the arguments of an assertion.
func (a *args) claim(s *step) check {
	a.asserting = true
	return asClaim(s.assert(a))
}
