package engine

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/operatorlog"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/trace"
)

// unabridgedShown bounds each of the sections that --verbose adds. The trace has the rest.
const unabridgedShown = 200

// history picks from a trace what led up to a failure.
type history struct {
	trace *trace.Trace
	// mask takes the credentials out of a text.
	mask func(string) string
}

// brief returns the last calls, the last errors, and what the end of the operator's log adds to those.
func (h history) brief(log []string) []runner.Section {
	calls := h.latest(callsShown, func(_ int, e *trace.Entry) bool { return e.Type == trace.Call }, nil)
	noise := operatorlog.FindNoise(h.trace)
	errors := h.latest(errorsShown, func(position int, e *trace.Entry) bool { return isOperatorError(e) && !noise.Has(position, e) }, sameError)
	log = slices.DeleteFunc(log, func(line string) bool {
		return slices.ContainsFunc(errors, func(r *repeat) bool { return passesOn(line, r.cause) })
	})
	h.shortenEach(log)
	return []runner.Section{
		{Title: "Last cloud calls", Lines: h.lines(calls)},
		{Title: "Last operator errors", Lines: h.lines(errors)},
		{Title: "End of the operator's log", Lines: log},
	}
}

// unabridged returns the operator's errors and its log as they were written.
func (h history) unabridged() []runner.Section {
	errors := func(yield func(string) bool) {
		for e := range h.trace.All() {
			if e.Type != trace.Log && isOperatorError(e) && !yield(strings.TrimSpace(trace.Stamp(e.At)+"  "+e.Summary()+"  "+e.Source)) {
				return
			}
		}
	}
	return []runner.Section{
		{Title: "Refused writes and failed reconciles", Lines: h.end(errors)},
		{Title: "The operator's log as it was written", Lines: h.end(h.trace.OperatorLog())},
	}
}

// end returns the last of some lines, masked.
func (h history) end(lines iter.Seq[string]) (last []string) {
	for line := range lines {
		last = append(last[max(0, len(last)+1-unabridgedShown):], line)
	}
	for n, line := range last {
		last[n] = h.mask(line)
	}
	return last
}

func isOperatorError(e *trace.Entry) bool { return e.Failed && e.Actor == trace.Operator }

// repeat is something that happened once or more.
type repeat struct {
	text, source, cause string
	first, last         time.Duration
	times               int
}

// latest returns the last different things that happened, the newest first, so that polling cannot
// crowd out what came before it. It passes over one that echoes a later one, unless echoes is nil.
func (h history) latest(limit int, wanted func(position int, e *trace.Entry) bool, echoes func(a, b *repeat) bool) (repeats []*repeat) {
	for position, e := range h.trace.Backward() {
		if !wanted(position, e) {
			continue
		}
		this := &repeat{text: describe(e), source: e.Source, cause: strings.Join(strings.Fields(operatorlog.CauseOf(e)), " "), first: e.At, last: e.At, times: 1}
		at := slices.IndexFunc(repeats, func(r *repeat) bool { return r.text == this.text && r.source == this.source })
		switch {
		case at >= 0:
			repeats[at].first = e.At
			repeats[at].times++
		case echoes != nil && slices.ContainsFunc(repeats, func(r *repeat) bool { return echoes(r, this) }):
		case len(repeats) == limit:
			return repeats
		default:
			repeats = append(repeats, this)
		}
	}
	return repeats
}

func describe(e *trace.Entry) string {
	switch {
	case e.Type == trace.Log:
		return operatorlog.Read(e.Text).Text
	case e.Type == trace.Result && e.Object != (object.Key{}):
		return e.Object.String() + ": " + e.Summary()
	}
	return e.Summary()
}

// sameError reports whether two are one error, as when a refused write is logged, wrapped and returned.
func sameError(a, b *repeat) bool { return passesOn(a.cause, b.cause) || passesOn(b.cause, a.cause) }

// passesOn reports whether a text has an error in it. A few letters, such as EOF, are in too many to tell.
func passesOn(text, cause string) bool {
	const telling = 16
	return text == cause || len(cause) >= telling && strings.Contains(text, cause)
}

func (h history) lines(repeats []*repeat) (lines []string) {
	for _, r := range slices.Backward(repeats) {
		line := trace.Stamp(r.last) + "  " + h.shorten(r.text)
		if r.times > 1 {
			line += fmt.Sprintf("  (%d times since %s)", r.times, trace.Stamp(r.first))
		}
		if r.source != "" {
			line += "  at " + r.source
		}
		lines = append(lines, line)
	}
	return lines
}

func (h history) shortenEach(lines []string) {
	for n, line := range lines {
		lines[n] = h.shorten(line)
	}
}

// shorten cuts a text to fit a line. It masks first, since cutting could leave half a credential, which no mask would find.
func (h history) shorten(text string) string {
	runes := []rune(operatorlog.CauseFirst(h.mask(text)))
	if len(runes) > lineLength {
		return string(runes[:lineLength]) + "…"
	}
	return string(runes)
}
