package script

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/expression"
	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/sim"
	"github.com/seatrial/seatrial/internal/source"
)

// longestStep bounds the text of a step, without its doc string.
const longestStep = 4096

// Script is what is known of a scenario from its text, up to some step.
type Script struct {
	Vocabulary *Vocabulary
	Scenario   feature.Scenario
	Variables  document.Variables
	// Remembered holds the keys of the "I remember" steps so far.
	Remembered map[string]bool
	// Kinds holds the names of the kinds known so far.
	Kinds []string
	// Applied holds the definitions in the CRDs that steps have applied so far.
	Applied []sim.Definition
	// Dry is set if there is no world, so that variables have no values yet.
	Dry bool
	// JustCleared is set if the step before cleared the call log.
	JustCleared bool
}

// Args reads the arguments of one step. A bad one is noted, and its getter
// returns a zero value, so a step reads them all and never checks for errors.
type Args struct {
	*grammar.Match
	*Script
	Step feature.Step
	// AttachmentRead is set once the step has asked for its doc string or table.
	AttachmentRead bool
	ManifestsRead  bool
	// Attachment is the step of the documents that the step has read.
	Attachment attachment
	// siteWord is what the step calls the API server that it is about, and site that one's name. Both are unset if it names none.
	siteWord, site string
	Mistake        *source.Error
	// Asserting is set once an assertion is being read, and assuming if that follows "assuming that".
	Asserting, Assuming bool
	// Prefixed is set if words such as "within" come before the assertion.
	Prefixed bool
	// OnlyGrows is set by an assertion that, once false, can never hold again.
	OnlyGrows bool
	// Clears is set by the step that clears the call log.
	Clears bool
}

// Bind turns a step into what it does.
func (sc *Script) Bind(step feature.Step) (Action, error) {
	a := &Args{Script: sc, Step: step}
	if len(step.Text) > longestStep {
		a.Refuse(fmt.Errorf("the step is longer than %d bytes: move its content to a doc string or a file", longestStep))
		return nil, a.Mistake
	}
	if theirs, err := sc.IsGodog(step); theirs {
		if a.Refuse(err); err != nil {
			return nil, a.Mistake
		}
		return func(*Scene) error { return errors.New("a godog step runs only as part of a whole scenario") }, nil
	}
	var run Action
	a.checkVariables(step.Text, sc.Scenario.Path, step.Line)
	if s := a.Find(a.cutSite(a.Expand(step.Text))); s != nil && s.Act != nil {
		run = s.Act(a)
	} else if s != nil {
		run = claimNow(a.claim(s))
	}
	sc.JustCleared = a.Clears
	if a.siteWord != "" && a.Mistake == nil && !a.Has("KIND") && !a.ManifestsRead {
		a.Refuse(fmt.Errorf(`only a step about objects can be "in the %s cluster"`, a.siteWord))
	}
	if !a.AttachmentRead && (step.DocString != nil || step.Table != nil) {
		a.Refuse(errors.New("this step takes no doc string or table; the steps that do end in a colon"))
	}
	if a.Mistake != nil {
		return nil, a.Mistake
	}
	return a.onSite(run), nil
}

func (a *Args) Expand(text string) string {
	variables := a.Variables.Unescaping()
	return grammar.Normalise(grammar.Rewrite(text,
		func(outside string) string {
			return variables.Expand(outside, func(value string) string { return value })
		},
		func(inside string) string { return variables.Expand(inside, strings.NewReplacer(`"`, `\"`).Replace) }))
}

// Find looks a text up, and makes its values the ones that the getters read.
func (a *Args) Find(text string) *Definition {
	found, err := a.Vocabulary.Catalogue.find(text)
	a.Refuse(err)
	a.Match = found.match
	return found.step
}

// Refuse notes the first mistake in the step. It ignores nil.
func (a *Args) Refuse(err error) { a.RefuseAt(a.Scenario.Path, a.Step.Line, err) }

func (a *Args) RefuseAt(path string, line int, err error) {
	if err != nil && a.Mistake == nil {
		a.Mistake = &source.Error{Path: path, Line: line, Message: err.Error()}
	}
}

func (a *Args) Has(place string) bool {
	_, present := a.Raw(place)
	return present
}

// Text returns a quoted value, which may not be blank.
func (a *Args) Text(place string) string {
	if a.Has(place) && strings.TrimSpace(a.Value(place)) == "" {
		a.Refuse(fmt.Errorf("the quotes for %s are empty", place))
	}
	return a.Value(place)
}

func (a *Args) Duration() time.Duration {
	duration, err := grammar.ParseDuration(a.Value("duration"))
	a.Refuse(err)
	return duration
}

// PositiveDuration is a duration during which something is to happen, so zero would test nothing.
func (a *Args) PositiveDuration() time.Duration {
	duration := a.Duration()
	if duration == 0 {
		a.Refuse(errors.New("the duration must be more than zero"))
	}
	return duration
}

func (a *Args) Count() grammar.Count {
	count, err := grammar.ParseCount(a.Value("count"))
	a.Refuse(err)
	return count
}

func (a *Args) Number(place string, limit int) int {
	n, err := grammar.ParseNumber(a.Value(place), limit)
	a.Refuse(err)
	return n
}

func (a *Args) CELTest(scope expression.Scope) *expression.Expression {
	test, err := expression.CompileTest(a.Text("CEL"), scope)
	a.Refuse(err)
	return test
}

// Assertion reads the <assertion> after a prefix. Read the other arguments first.
func (a *Args) Assertion() Check {
	text, _ := a.Raw("assertion")
	s := a.Find(text)
	if s == nil {
		return nil
	}
	if s.Assert == nil {
		a.Refuse(fmt.Errorf("only an assertion about one instant can follow here, and %q is not one", text))
		return nil
	}
	a.Prefixed = true
	return a.onSite(a.claim(s))
}

// claim reads the arguments of an assertion.
func (a *Args) claim(s *Definition) Check {
	a.Asserting = true
	return AsClaim(s.Assert(a))
}

// Table reads the table below the step, with its variables filled in.
func (a *Args) Table() (rows [][]string) {
	a.AttachmentRead = true
	if len(a.Step.Table) == 0 {
		a.Refuse(errors.New("this step needs a table below it"))
	}
	for _, cells := range a.Step.Table {
		var row []string
		for _, cell := range cells {
			row = append(row, a.Fill(cell))
		}
		rows = append(rows, row)
	}
	return rows
}

// claimNow makes the action of an assertion with no prefix.
func claimNow(holds Check) Action {
	return func(s *Scene) error {
		s.noteInstantClaim()
		return s.World.Operator.Driver.Eventually(func() error { return holds(s) })
	}
}
