package hunt

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/trace"
)

// evidence is the trace of a run.
type evidence []*trace.Entry

func entriesOf(o runner.Outcome) evidence {
	if t, has := o.Trace.(*trace.Trace); has && t != nil {
		return t.Entries()
	}
	return nil
}

// last returns nil if no entry is wanted.
func (all evidence) last(wanted func(*trace.Entry) bool) *trace.Entry {
	for _, e := range slices.Backward(all) {
		if wanted(e) {
			return e
		}
	}
	return nil
}

func isCall(e *trace.Entry) bool { return e.Type == trace.Call && e.Actor == trace.Operator }

func isWrite(e *trace.Entry) bool { return e.Type == trace.Write && e.Actor == trace.Operator }

func isFault(e *trace.Entry) bool { return e.Type == trace.Fault }

// faulted returns the call or the write at which the last fault fired, or nil.
func (all evidence) faulted() *trace.Entry {
	fault := all.last(isFault)
	if fault == nil || !strings.Contains(fault.Text, " write") {
		return all.last(func(e *trace.Entry) bool { return isCall(e) && e.Call.Faulted })
	}
	// A refused write is recorded after its fault, and one that a crash follows before it.
	at := slices.Index(all, fault)
	if next := slices.IndexFunc(all[at:], isWrite); next >= 0 && strings.Contains(fault.Text, " fails ") {
		return all[at+next]
	}
	return all[:at].last(isWrite)
}

// lastCallFor returns the last call, or the last write to the cloud, for an object that a text names. It is nil if there is none.
func (all evidence) lastCallFor(text string, onlyWrites bool) *trace.Entry {
	return all.last(func(e *trace.Entry) bool {
		return isCall(e) && strings.Contains(text, e.Object.String()) && (e.Call.IsWrite() || !onlyWrites)
	})
}

// wasDeleting reports whether the deletion of an object had begun by the time of an entry.
func (all evidence) wasDeleting(key object.Key, by *trace.Entry) bool {
	change := all[:slices.Index(all, by)].last(func(e *trace.Entry) bool { return e.Type == trace.Change && e.Object == key })
	return change != nil && (change.Change.New == nil || change.Change.New.GetDeletionTimestamp() != nil)
}

// creation is a resource that the operator made, and the call that made it.
type creation struct {
	fakecloud.Resource
	call *trace.Entry
}

// remaining returns what the operator made and is still there at the end, oldest first. What the cloud is deleting is as good as gone.
func (all evidence) remaining() (left []creation) {
	for _, e := range all {
		if e.Type == trace.Resource && (e.Resource.What == fakecloud.Removed || e.Resource.What == fakecloud.Deleting) {
			left = slices.DeleteFunc(left, func(c creation) bool { return c.Ref == e.Resource.Ref })
		}
		if !isCall(e) {
			continue
		}
		for _, change := range e.Call.Changes {
			if change.What == fakecloud.Created && ownership.MadeByOperator(change.Resource) {
				left = append(left, creation{change.Resource, e})
			}
		}
	}
	return left
}

// trouble is how the last reconcile of an object went wrong. At least one of the two is set.
type trouble struct {
	object object.Key
	// refused is its last call, if the cloud refused that, and result its end, if that is an error.
	refused, result *trace.Entry
}

// trouble returns that of an object that still exists and whose last reconcile went wrong.
// A refused call counts for more than an error, which may only say that another object is not ready.
func (all evidence) trouble() (_ trouble, found bool) {
	latest := map[object.Key]*trouble{}
	for _, e := range all {
		t := latest[e.Object]
		switch {
		case e.Type == trace.Reconcile && e.Actor == trace.Operator:
			latest[e.Object] = &trouble{object: e.Object}
		case t == nil:
		case e.Type == trace.Change && e.Change.New == nil:
			delete(latest, e.Object)
		case isCall(e) && e.Call.Status >= http.StatusBadRequest && !e.Call.Faulted:
			t.refused = e
		case isCall(e):
			t.refused = nil
		case e.Type == trace.Result && e.Actor == trace.Operator && e.Failed:
			t.result = e
		}
	}
	var troubles []trouble
	for _, t := range latest {
		if t.refused != nil || t.result != nil {
			troubles = append(troubles, *t)
		}
	}
	if len(troubles) == 0 {
		return trouble{}, false
	}
	rank := func(t trouble) int {
		if t.refused != nil {
			return 0
		}
		return 1
	}
	return slices.MinFunc(troubles, func(a, b trouble) int { return cmp.Or(rank(a)-rank(b), a.object.Compare(b.object)) }), true
}

func (t trouble) String() string {
	if t.refused != nil {
		return fmt.Sprintf("its %s is answered with %d (%s)", callName(t.refused), t.refused.Call.Status, brief(t.refused.Call.Error))
	}
	return "its reconcile ends with " + brief(t.result.Summary())
}

// callName names a call or a write in the same way in every run.
func callName(e *trace.Entry) string {
	if e.Call != nil {
		return fmt.Sprintf(`"%s %s"`, e.Call.Verb, e.Call.Kind)
	}
	return "a write to " + e.Object.Kind
}

func guessesIn(all evidence) (notes []string) {
	for _, e := range all {
		if !isCall(e) {
			continue
		}
		for _, guess := range e.Call.Guesses {
			note := fmt.Sprintf("the answer to %s rests on a guess in the %s model: %s", callName(e), e.Call.Vendor, guess)
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// lackedByFake says which request of a run the fake could not answer, or returns "". Such a run says nothing of the operator.
func lackedByFake(o runner.Outcome) string {
	e := entriesOf(o).last(func(e *trace.Entry) bool { return isCall(e) && (e.Call.UnknownRoute || e.Call.Unmodelled) })
	if e == nil {
		return ""
	}
	return o.HideSecrets(fmt.Sprintf("the fake cloud cannot answer %s %s", e.Call.Method, e.Call.Path))
}

// whyNotUp gives the operator's own complaint if it has one, since that names the input that it lacks.
func whyNotUp(o runner.Outcome) string {
	if t, found := entriesOf(o).trouble(); found {
		return o.HideSecrets(fmt.Sprintf("%s: %s", t.object, t))
	}
	return whatFailed(o)
}

// whatFailed puts a failure on one line.
func whatFailed(o runner.Outcome) string {
	message := withoutNotes(o.Failure.Message)
	if !o.Failure.ByStep {
		return brief(message)
	}
	// What was expected only repeats the step.
	if _, actual, found := strings.Cut(message, "\nactual:"); found {
		message = "actual: " + strings.TrimPrefix(strings.TrimSpace(actual), "false\n")
	}
	return fmt.Sprintf("the step `%s` fails (%s)", brief(o.HideSecrets(o.Scenario.Steps[o.Failure.Step].Text)), brief(message))
}

func withoutNotes(message string) string {
	message, _, _ = strings.Cut(message, "\nnote: ")
	return message
}

// briefLength keeps a quoted message from swamping its sentence.
const briefLength = 200

// brief puts a text on one line, and cuts it between words, so that it cannot leave a part of a secret that no mask would find.
func brief(text string) string {
	line := ""
	for _, word := range strings.Fields(strings.ReplaceAll(strings.TrimSpace(text), "\n", "; ")) {
		if len(line) > briefLength {
			return line[1:] + " …"
		}
		line += " " + word
	}
	return strings.TrimSpace(line)
}
