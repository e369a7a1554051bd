package operatorsteps

import (
	"fmt"
	"strings"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/operatorlog"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/trace"
)

// Log returns the assertion about the operator's log.
func Log() []script.Definition {
	return []script.Definition{{
		Wording: `the operator has[ not] logged "TEXT"`,
		Help: "A line of its log so far contains the text, in the same letter case. An error that a reconcile returns counts as a line, " +
			"and so do the lines from before a restart. With `not`, it warns if the operator logs nothing at all.",
		Example: `the operator has logged "created"`,
		Relax: func(a *script.Args, step feature.Step) []relaxed.Line {
			if a.Chose("not") {
				return nil // A fault rightly brings more lines.
			}
			return script.WaitOptionally(a, step)
		},
		Assert: func(a *script.Args) script.Check {
			search := &logSearch{text: a.Text("TEXT")}
			if a.Chose("not") {
				a.OnlyGrows = true
				return search.absent()
			}
			return search.present
		},
	}}
}

// logSearch looks for a text in the operator's log, and reads each entry of the trace once.
// Its messages quote no line, since one may be a piece of a secret.
type logSearch struct {
	text        string
	read, lines int
	found       *trace.Entry
}

func (l *logSearch) catchUp(s *script.Scene) {
	for e := range s.World.Trace.Since(l.read) {
		l.read++
		isLine := e.Type == trace.Log || e.Type == trace.Result && e.Failed
		if !isLine || e.Actor != trace.Operator {
			continue
		}
		l.lines++
		// A JSON logger escapes quotes, so the text is also looked for in the line as reports show it.
		if l.found == nil && (strings.Contains(e.Text, l.text) || strings.Contains(operatorlog.Read(e.Text).Text, l.text)) {
			l.found = e
		}
	}
}

func (l *logSearch) present(s *script.Scene) error {
	l.catchUp(s)
	if l.found == nil {
		return script.Mismatch(fmt.Sprintf("a log line with %q", l.text), fmt.Sprintf("there is none among %d", l.lines))
	}
	return nil
}

func (l *logSearch) absent() script.Check {
	warnIfSilent := script.OnFirstUse(func(s *script.Scene) {
		s.WarnAtEnd(func() string {
			l.catchUp(s)
			if l.lines > 0 {
				return ""
			}
			return "the operator logged nothing at all, so this could not have failed"
		})
	})
	return func(s *script.Scene) error {
		warnIfSilent(s)
		l.catchUp(s)
		if l.found != nil {
			return script.Mismatch(fmt.Sprintf("no log line with %q", l.text), "there is one at "+trace.Stamp(l.found.At))
		}
		return nil
	}
}
