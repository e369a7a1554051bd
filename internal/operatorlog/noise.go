package operatorlog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

// Noise is the operator's lines and errors in a trace that explain no failure.
type Noise struct {
	// startUp holds positions in the trace.
	startUp map[int]bool
	// harmless holds the messages of the refused writes that did no harm.
	harmless []string
}

// FindNoise goes through the entries of a trace.
func FindNoise(t *trace.Trace) Noise {
	return Noise{startUp: startUpLines(t), harmless: harmlessRefusals(t)}
}

// started is what controller-runtime logs once a controller's caches are full.
const started = "Starting workers"

// routine is what controller-runtime and client-go log in every run.
var routine = []string{
	started, "Starting EventSource", "Starting Controller", "Starting metrics server", "Serving metrics server", "starting server",
	"Starting webhook server", "Serving webhook server", "Starting certificate", "Updated current TLS certificate", "Caches populated",
	"ttempting to acquire leader lease", "uccessfully acquired lease", "prefer a domain-qualified finalizer name",
}

// exports is how OpenTelemetry says that it has no collector, which it never has here.
var exports = []string{"traces export: ", "failed to upload metrics: ", "exporter export timeout"}

// Has reports whether an entry of the operator's, at a position in the trace, is noise.
func (n Noise) Has(position int, e *trace.Entry) bool {
	inText := func(part string) bool { return strings.Contains(e.Text, part) }
	if e.Type == trace.Log && (n.startUp[position] || slices.ContainsFunc(exports, inText) || !e.Failed && slices.ContainsFunc(routine, inText)) {
		return true
	}
	if !e.Failed || len(n.harmless) == 0 {
		return false
	}
	// Errors that were joined have a line each, and another of them may matter.
	cause := CauseOf(e)
	return !strings.Contains(cause, "\n") && slices.ContainsFunc(n.harmless, func(message string) bool { return strings.HasSuffix(cause, message) })
}

// CauseOf returns the error in a failed entry, without the words that only its kind of entry has.
func CauseOf(e *trace.Entry) string {
	switch e.Type {
	case trace.Log:
		return cmp.Or(Read(e.Text).Cause, e.Text)
	case trace.Write:
		_, _, message := readWrite(e)
		return cmp.Or(message, e.Text)
	}
	return e.Text
}

// readWrite splits a text such as "patch status: 409 the message".
func readWrite(e *trace.Entry) (verb, status, message string) {
	verb, refusal, _ := strings.Cut(e.Text, ": ")
	status, message, _ = strings.Cut(refusal, " ")
	return verb, status, message
}

// startUpLines returns what each process logged before it started its first controller. A process that never got
// so far has none, since those lines then say why. Likewise the errors count if the operator went on to do nothing.
func startUpLines(t *trace.Trace) map[int]bool {
	didAnything := slices.ContainsFunc(t.Outline(), func(e *trace.Entry) bool {
		return e.Actor == trace.Operator && (e.Type == trace.Call || e.Type == trace.Write)
	})
	lines, pending := map[int]bool{}, map[int]bool{}
	starting, position := true, -1
	for e := range t.All() {
		position++
		switch {
		case e.Type == trace.Lifecycle && !starting:
			starting = true
		case !starting || !isLogLine(e):
		case strings.Contains(e.Text, started):
			maps.Copy(lines, pending)
			clear(pending)
			starting = false
		case e.Object == (object.Key{}) && !IsPanic(e.Text):
			pending[position] = didAnything || !e.Failed
		}
	}
	return lines
}

// harmlessRefusals returns the messages of the conflicts that a later write made up for, and of
// the writes to an object that had been removed. A refusal that a step injected is never among them.
func harmlessRefusals(t *trace.Trace) (messages []string) {
	type write struct {
		object object.Key
		verb   string
	}
	conflicts, removed := map[write]string{}, map[object.Key]bool{}
	harmless, injected := map[string]bool{}, map[string]bool{}
	var previous trace.Type
	for e := range t.All() {
		followsAFault := previous == trace.Fault
		previous = e.Type
		if e.Type == trace.Change {
			removed[e.Object] = e.Change.New == nil
		}
		if e.Type != trace.Write || e.Actor != trace.Operator {
			continue
		}
		verb, status, message := readWrite(e)
		switch this := (write{e.Object, verb}); {
		case !e.Failed:
			harmless[conflicts[this]] = true
			delete(conflicts, this)
		case followsAFault:
			injected[message] = true
		case status == "409" && strings.Contains(message, "the object has been modified"):
			conflicts[this], harmless[message] = message, false
		case status == "404":
			harmless[message] = removed[e.Object]
		}
	}
	for message, is := range harmless {
		if is && message != "" && !injected[message] {
			messages = append(messages, message)
		}
	}
	return messages
}
