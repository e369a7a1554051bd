package steps

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/shape"
)

// usage is the fields that a step names, in a document or in CEL.
//
// It is checked twice. Lint refuses it if it suits none of the kinds that the step could be
// about. The run knows the one kind, such as what an InfraCluster is or which cloud is in use.
type usage struct {
	check func(shape.Kind) shape.Findings
	// locate returns the file and line of a field.
	locate func(shape.Path) (path string, line int)
	// writes is true for a document that gives values, whose free keys may well be new.
	writes bool
}

// attachment is the text of a doc string or a file, and where it begins.
type attachment struct {
	text, path string
	firstLine  int
}

// documentUsage describes the document that the step has read. With no document, it has no mistakes.
func (a *args) documentUsage() usage { return a.documentUsages(1)[0] }

// documentUsages describes the first few documents that the step has read.
func (a *args) documentUsages(count int) []usage {
	source, check := a.attachment, shape.Kind.Check
	if a.asserting {
		check = shape.Kind.CheckFilter
	}
	// A text that does not parse has been refused already.
	documents, _ := document.Parse(source.text, a.variablesToCheck())
	usages := make([]usage, count)
	for n := range usages {
		var fields document.Fields
		if n < len(documents) {
			fields = documents[n]
		}
		usages[n] = usage{
			check: func(kind shape.Kind) shape.Findings { return check(kind, fields) },
			locate: func(field shape.Path) (string, int) {
				return source.path, source.firstLine + document.Line(source.text, n, field) - 1
			},
			writes: !a.asserting,
		}
	}
	return usages
}

// celUsage describes the step's "CEL", given one of the checks of the package expression.
func (a *args) celUsage(check func(string, shape.Kind) shape.Findings) usage {
	source, path, line := a.celToCheck(), a.scenario.Path, a.step.Line
	return usage{
		check:  func(kind shape.Kind) shape.Findings { return check(source, kind) },
		locate: func(shape.Path) (string, int) { return path, line },
	}
}

// variablesToCheck has, where there is no world yet, a value for each variable that passes every check.
func (a *args) variablesToCheck() document.Variables {
	if !a.dry {
		return a.variables
	}
	return func(name string) (any, bool) { return shape.Unknown, slices.Contains(a.variableNames(), name) }
}

// celToCheck returns the step's "CEL" as variablesToCheck fills it in.
func (a *args) celToCheck() string {
	source := a.Value("CEL")
	if !a.dry {
		return source
	}
	raw, _ := a.Raw("CEL")
	unchanged := func(text string) string { return text }
	grammar.Rewrite(a.step.Text, unchanged, func(quoted string) string {
		if a.expand(`"`+quoted+`"`) == `"`+raw+`"` {
			source = a.variablesToCheck().Unescaping().Expand(strings.ReplaceAll(quoted, `\"`, `"`), unchanged)
		}
		return quoted
	})
	return source
}

// suits returns nil if the usage suits one of some kinds, or if there are none.
// Otherwise it returns the first mistake for the kind that it comes closest to.
func (u usage) suits(kinds []shape.Kind) error {
	var closest []shape.Mistake
	for _, kind := range kinds {
		mistakes := u.check(kind).Mistakes
		if len(mistakes) == 0 {
			return nil
		}
		if closest == nil || cmp.Or(len(mistakes)-len(closest), mistakes[0].Distance-closest[0].Distance) < 0 {
			closest = mistakes
		}
	}
	if closest == nil {
		return nil
	}
	path, line := u.locate(closest[0].Path)
	return &feature.Error{Path: path, Line: line, Message: closest[0].Message}
}

// mustSuit refuses a usage that suits none of the kinds that the step could be about.
func (a *args) mustSuit(u usage, kinds []shape.Kind) {
	if a.mistake != nil {
		return
	}
	if found, ok := errors.AsType[*feature.Error](u.suits(kinds)); ok {
		a.mistake = found
	}
}

// subject is what a running step has turned out to be about.
type subject struct {
	// kinds has more than one if, say, the scenario uses two clouds.
	kinds []shape.Kind
	// history returns each state that an object or a resource of those kinds has had so far.
	history func() []document.Fields
}

// checkFirst makes an action or a check fail with a mistake if the usage does not suit what it is about.
// Until find can tell what that is, it returns no kinds.
func (u usage) checkFirst(find func(*scene) subject, run func(*scene) error) func(*scene) error {
	var about subject
	var verdict error
	var names undeclaredNames
	return func(s *scene) error {
		if about.kinds == nil {
			about = find(s)
			verdict = mistaken(u.suits(about.kinds))
			names = u.undeclaredIn(about)
			names.warnAtEnd(s)
		}
		if verdict != nil {
			return verdict
		}
		return names.doubt(run(s))
	}
}

// cannotEvaluate marks an error of CEL that the types did not foresee, as in a field that may hold anything.
// Another value may mend it, so a step goes on waiting. But it is not the answer "no".
func cannotEvaluate(err error) error {
	return doubtful{err, func() string { return "the expression could not be evaluated" }}
}
