package script

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/trace"
)

// CallLog counts the operator's calls in a trace. It keeps a tally for each caller and route, and not the calls, which have no bound.
type CallLog struct {
	// Read is the position in the trace from which it has yet to count.
	Read int

	tallies []*Tally
	byRoute map[callRoute]*Tally
}

// callRoute is all that a step can tell calls apart by.
type callRoute struct {
	vendor, pattern string
	verb            fakecloud.Verb
	kind            fakecloud.Kind
	caller          fakecloud.Caller
}

// LoggedCall is a call's entry, and its position in the trace. The zero value stands for none.
type LoggedCall struct {
	*trace.Entry
	Position int
}

// Tally sums up some calls.
type Tally struct {
	Count int
	// Earliest holds as many of them as a failure message lists, in order.
	Earliest   []LoggedCall
	FirstWrite LoggedCall
	// FirstSuccess and LastSuccess leave out writes that changed nothing.
	FirstSuccess, LastSuccess LoggedCall
}

// Tally reads the trace up to its end, and sums up the calls that are meant.
// The test may look only at a call's vendor, route, verb, kind and caller.
func (l *CallLog) Tally(t *trace.Trace, meant func(fakecloud.Call) bool) (sum Tally) {
	for e := range t.Since(l.Read) {
		// A call with no status was cut off by a crash before it left the operator.
		if e.Type == trace.Call && e.Actor == trace.Operator && e.Call.Status != 0 {
			l.tallyFor(e.Call).add(tallyOf(LoggedCall{e, l.Read}))
		}
		l.Read++
	}
	for _, tally := range l.tallies {
		if meant(*tally.Earliest[0].Call) {
			sum.add(*tally)
		}
	}
	return sum
}

func (l *CallLog) tallyFor(call *fakecloud.Call) *Tally {
	if l.byRoute == nil {
		l.byRoute = map[callRoute]*Tally{}
	}
	route := callRoute{call.Vendor, call.Route(), call.Verb, call.Kind, call.Caller}
	if l.byRoute[route] == nil {
		l.byRoute[route] = &Tally{}
		l.tallies = append(l.tallies, l.byRoute[route])
	}
	return l.byRoute[route]
}

func tallyOf(c LoggedCall) Tally {
	one := Tally{Count: 1, Earliest: []LoggedCall{c}}
	if c.Call.IsWrite() {
		one.FirstWrite = c
	}
	succeeded := c.Call.Status >= http.StatusOK && c.Call.Status < http.StatusMultipleChoices
	if succeeded && (!c.Call.IsWrite() || len(c.Call.Changes) > 0) {
		one.FirstSuccess, one.LastSuccess = c, c
	}
	return one
}

func (t *Tally) add(other Tally) {
	t.Count += other.Count
	t.Earliest = append(t.Earliest, other.Earliest...)
	slices.SortFunc(t.Earliest, func(a, b LoggedCall) int { return cmp.Compare(a.Position, b.Position) })
	t.Earliest = t.Earliest[:min(len(t.Earliest), mostListed)]
	t.FirstWrite = earlier(t.FirstWrite, other.FirstWrite)
	t.FirstSuccess = earlier(t.FirstSuccess, other.FirstSuccess)
	if t.LastSuccess.Entry == nil || other.LastSuccess.Position > t.LastSuccess.Position {
		t.LastSuccess = other.LastSuccess
	}
}

func earlier(a, b LoggedCall) LoggedCall {
	if a.Entry == nil || b.Entry != nil && b.Position < a.Position {
		return b
	}
	return a
}

// Times says when each of the earliest calls was made.
func (t Tally) Times() (times []string) {
	for _, call := range t.Earliest {
		times = append(times, "at "+trace.Stamp(call.At))
	}
	return times
}

// DescribeEntry says what happened and when, for a failure message.
func DescribeEntry(e *trace.Entry) string { return e.Summary() + " at " + trace.Stamp(e.At) }
