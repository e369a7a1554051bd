package steps

import (
	"time"

	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/cloudref"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/fieldcheck"
	"github.com/seatrial/seatrial/internal/script/objectref"
)

// Args reads the arguments of a step. A bad one is reported with its file and
// line, and the action is then never run. The zero value does not work.
type Args script.ArgsHandle

func (a Args) args() *script.Args { return script.ArgsHandle(a).Args() }

// Text returns the quoted text in a place such as "RELEASE", or "" if the step leaves it out.
func (a Args) Text(place string) string { return a.args().Text(place) }

// Chose reports whether the step has an optional part or an alternative, given in lower case.
func (a Args) Chose(words string) bool { return a.args().Chose(words) }

// Name returns the <name>. The namespace is default unless given.
func (a Args) Name() (namespace, name string) {
	key := objectref.Named(a.args(), "")
	return key.Namespace, key.Name
}

// Number returns the <number>, from 1 to the limit.
func (a Args) Number(limit int) int { return a.args().Number("number", limit) }

// Duration returns the <duration>.
func (a Args) Duration() time.Duration { return a.args().Duration() }

// Count returns the <count>.
func (a Args) Count() Count { return Count{a.args().Count()} }

// Object returns the <object>.
func (a Args) Object() Object { return Object{objectref.Read(a.args())} }

// Resources returns the <resource>, with any "for <object>" that follows it.
func (a Args) Resources() Resources {
	which := cloudref.ReadResources(a.args())
	which.Name = "" // In a built-in step "NAME" is the resource's, but here it is the step's <name>.
	return Resources{which, script.OnFirstUse(func(s *script.Scene) { cloudref.CheckResourcesAtEnd(s, which) })}
}

// Table returns the table below the step, row by row, with its variables filled in.
func (a Args) Table() [][]string { return a.args().Table() }

// Document returns the doc string as JSON.
func (a Args) Document() []byte { return []byte(document.Show(a.args().Document())) }

// DocumentFor is Document for some of the fields of a kind of object, written as Kind or Kind.group.
// A field that the kind does not have, or a value of the wrong type, is reported.
func (a Args) DocumentFor(kind string) []byte {
	text := a.Document()
	fieldcheck.DocumentFor(a.args(), kind)
	return text
}

// Refuse reports a mistake in the arguments. It ignores nil.
func (a Args) Refuse(err error) { a.args().Refuse(err) }
