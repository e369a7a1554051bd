package invariant

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/seatrial/seatrial/internal/secrets"
	"github.com/seatrial/seatrial/internal/trace"
)

// secret: the operator puts no credential, and no value of a Secret, where people and log collectors read.
func secret(s State) Invariant { return secretAcrossLines(s, 0) }

// secretInferred reads each line of the log together with the end of those before it, because
// a value that has line breaks in it arrives as several entries.
func secretInferred(s State) Invariant { return secretAcrossLines(s, 256) }

func secretAcrossLines(s State, overlap int) Invariant {
	live := &secretReader{State: s, overlap: overlap}
	// The operator may log a value first and store it in a Secret later, and only then is it known to be
	// secret. So the entries up to its latest change of a Secret are read again at the end.
	toReread := 0
	return Invariant{
		Name: "secret",
		Observe: func(e *trace.Entry) error {
			if e.Type == trace.Change && e.Actor == trace.Operator && secrets.IsSecret(e.Object) && changesData(e) {
				toReread = s.Trace().Len()
			}
			return live.read(e)
		},
		AtEnd: func() error {
			again, left := &secretReader{State: s, overlap: overlap}, toReread
			for e := range s.Trace().All() {
				if left == 0 {
					break
				}
				left--
				if err := again.read(e); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func changesData(e *trace.Entry) bool {
	before, after := e.Change.Old, e.Change.New
	return after != nil && (before == nil || !equality.Semantic.DeepEqual(before.Object["data"], after.Object["data"]))
}

// secretReader looks for secrets in what the operator says.
type secretReader struct {
	State
	// logged is the end of the log so far, of at most overlap bytes.
	logged  string
	overlap int
}

func (r *secretReader) read(e *trace.Entry) error {
	var text, place string
	switch {
	case e.Actor != trace.Operator:
		return nil
	case e.Type == trace.Condition:
		text, place = e.Condition.Reason+" "+e.Condition.Message, "the condition "+e.Condition.Type
	case e.Type == trace.Event:
		text, place = e.Event.Reason+" "+e.Event.Message, "an Event"
	case e.Type == trace.Log || e.Type == trace.Result && e.Failed:
		text, place = e.Text, "a log line"
	default:
		return nil
	}
	before := ""
	if e.Type == trace.Log {
		before = r.logged
		r.logged += text
		r.logged = r.logged[max(len(r.logged)-r.overlap, 0):]
	}
	found, encoding := r.Trace().FindSecret(before + text)
	if found == "" {
		return nil
	}
	// A live world goes on after a failure, and the next line is not to blame for this one.
	r.logged = ""
	if e.Object.Name != "" {
		place += " of " + e.Object.String()
	}
	if encoding != "" {
		place += ", as " + encoding
	}
	return fmt.Errorf("%s appears in %s: %s", found, place, r.Trace().HideSecretsInLines([]string{before, text})[1])
}
