package fieldcheck

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/shape"
	"github.com/seatrial/seatrial/internal/source"
)

// Usage is the fields that a step names, in a document or in CEL.
//
// It is checked twice. Lint refuses it if it suits none of the kinds that the step could be
// about. The run knows the one kind, such as what an InfraCluster is or which cloud is in use.
type Usage struct {
	check func(shape.Kind) shape.Findings
	// locate returns the file and line of a field.
	locate func(shape.Path) (path string, line int)
	// writes is true for a document that gives values, whose free keys may well be new.
	writes bool
}

// DocumentUsage describes the document that the step has read. With no document, it has no mistakes.
func DocumentUsage(a *script.Args) Usage { return documentUsages(a, 1)[0] }

// documentUsages describes the first few documents that the step has read.
func documentUsages(a *script.Args, count int) []Usage {
	source, check := a.Attachment, shape.Kind.Check
	if a.Asserting {
		check = shape.Kind.CheckFilter
	}
	// A text that does not parse has been refused already.
	documents, _ := document.Parse(source.Text, variablesToCheck(a))
	usages := make([]Usage, count)
	for n := range usages {
		var fields document.Fields
		if n < len(documents) {
			fields = documents[n]
		}
		usages[n] = Usage{
			check: func(kind shape.Kind) shape.Findings { return check(kind, fields) },
			locate: func(field shape.Path) (string, int) {
				return source.Path, source.FirstLine + document.Line(source.Text, n, field) - 1
			},
			writes: !a.Asserting,
		}
	}
	return usages
}

// CELUsage describes the step's "CEL", given one of the checks of the package expression.
func CELUsage(a *script.Args, check func(string, shape.Kind) shape.Findings) Usage {
	source, path, line := celToCheck(a), a.Scenario.Path, a.Step.Line
	return Usage{
		check:  func(kind shape.Kind) shape.Findings { return check(source, kind) },
		locate: func(shape.Path) (string, int) { return path, line },
	}
}

// variablesToCheck has, where there is no world yet, a value for each variable that passes every check.
func variablesToCheck(a *script.Args) document.Variables {
	if !a.Dry {
		return a.Variables
	}
	return func(name string) (any, bool) { return shape.Unknown, slices.Contains(a.VariableNames(), name) }
}

// celToCheck returns the step's "CEL" as variablesToCheck fills it in.
func celToCheck(a *script.Args) string {
	source := a.Value("CEL")
	if !a.Dry {
		return source
	}
	raw, _ := a.Raw("CEL")
	unchanged := func(text string) string { return text }
	grammar.Rewrite(a.Step.Text, unchanged, func(quoted string) string {
		if a.Expand(`"`+quoted+`"`) == `"`+raw+`"` {
			source = variablesToCheck(a).Unescaping().Expand(strings.ReplaceAll(quoted, `\"`, `"`), unchanged)
		}
		return quoted
	})
	return source
}

// suits returns nil if the usage suits one of some kinds, or if there are none.
// Otherwise it returns the first mistake for the kind that it comes closest to.
func (u Usage) suits(kinds []shape.Kind) error {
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
	return &source.Error{Path: path, Line: line, Message: closest[0].Message}
}

// mustSuit refuses a usage that suits none of the kinds that the step could be about.
func mustSuit(a *script.Args, u Usage, kinds []shape.Kind) {
	if a.Draft != nil {
		a.Draft.Shapes = append(a.Draft.Shapes, kinds...)
	}
	if a.Mistake != nil || a.Draft != nil {
		return
	}
	if found, ok := errors.AsType[*source.Error](u.suits(kinds)); ok {
		a.Mistake = found
	}
}

// subject is what a running step has turned out to be about.
type subject struct {
	// kinds has more than one if, say, the scenario uses two clouds.
	kinds []shape.Kind
	// history returns each state that an object or a resource of those kinds has had so far.
	history func() iter.Seq[document.Fields]
}

// checkFirst makes an action or a check fail with a mistake if the usage does not suit what it is about.
// Until find can tell what that is, it returns no kinds.
func (u Usage) checkFirst(find func(*script.Scene) subject, run func(*script.Scene) error) func(*script.Scene) error {
	var about subject
	var verdict error
	var names undeclaredNames
	return func(s *script.Scene) error {
		if about.kinds == nil {
			about = find(s)
			verdict = script.AsMistake(u.suits(about.kinds))
			names = u.undeclaredIn(about)
			names.warnAtEnd(s)
		}
		if verdict != nil {
			return verdict
		}
		return names.markError(run(s))
	}
}
