package explore

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
)

const (
	// staleness is how long a new resource is hidden, how far a cache lags, and how long a slow restart takes.
	staleness = 30 * time.Second
	// orders is how many other orders of reconciles are tried.
	orders = 8
)

// fault is the steps that a trial adds at one point.
type fault struct {
	// during is the step in which it fires. Nil means throughout.
	during *step
	// arm sets it, just before that step.
	arm step
	// then is what happens once it has fired, and says is that in a few words.
	then     []step
	says     string
	priority priority
	// topic is set for a fault that goes before the rest. It is the same for like faults at like calls, of which only one does.
	topic string
	// hides marks the first fault of a pair on one creation.
	hides bool
	// control is nil for a fault that only the operator gets to see, such as a failed call.
	control *control
}

func (f *fault) title() string {
	title := f.arm.Text
	if f.says != "" {
		title += " and " + f.says
	}
	if f.during != nil && f.during.Line.Line != 0 {
		title += fmt.Sprintf(" (during line %d)", f.during.Line.Line)
	}
	return title
}

// choice gathers the faults to try after a trial that passed.
type choice struct {
	trial
	history
	// parent is the trial's plan alone, so that the queue does not keep its trace.
	parent     *plan
	candidates []candidate
	// priority is that of the faults now being added.
	priority priority
	// skipped counts those that cannot differ from another, or from none.
	skipped int
}

func choose(t trial) *choice {
	c := &choice{trial: t, history: readHistory(t), parent: new(t.plan)}
	// Where nothing is written to a cloud, the writes to the API server are all that the operator does.
	ofAPIWrites := mediumPriority
	if slices.ContainsFunc(c.points, func(p point) bool { return p.Call != nil && p.Call.IsWrite() }) {
		ofAPIWrites = lowPriority
	}
	for _, p := range c.points {
		switch {
		case p.early:
		case p.Call != nil && p.Call.IsWrite():
			c.priority = mediumPriority
			c.atCall(p)
		case p.Call != nil:
			c.priority = lowPriority
			c.atCall(p)
		default:
			c.priority = ofAPIWrites
			c.atWrite(p)
		}
	}
	// These move every point of a run, so they can only come first.
	if len(t.faults) == 0 {
		for _, v := range t.variations {
			c.candidates = append(c.candidates, candidate{variation: v})
		}
		c.priority = mediumPriority
		c.lags()
		c.priority = lowPriority
		for order := range orders {
			c.add(c.reconciled, &fault{arm: act("reconciles that are due together run in order %d", c.seedAfter(order))})
		}
	}
	return c
}

// seedAfter avoids the orders that the usual seeds give.
func (c *choice) seedAfter(order int) uint64 { return c.outcome.Settings.Seed%1000 + 1 + uint64(order) }

// add makes a fault a candidate, unless its trial could not differ from another.
func (c *choice) add(differs bool, f *fault) {
	if !differs {
		c.skipped++
		return
	}
	if f.topic == "" {
		f.priority = c.priority
	}
	c.candidates = append(c.candidates, candidate{parent: c.parent, fault: f})
}

// ahead puts a fault before the others, unless a like one has gone first. Sort tells it from the other faults of its call. It may be nil.
func (f *fault) ahead(rank priority, p point, sort string) *fault {
	if f == nil {
		return nil
	}
	// Other code runs for an object that is being deleted, even where it makes the same call.
	finalizing := slices.ContainsFunc(p.objects, func(o *unstructured.Unstructured) bool { return object.KeyOf(o) == p.Object && isDeleted(o) })
	f.priority, f.topic = rank, fmt.Sprintln(sort, p.what(), p.Object.Kind, finalizing)
	return f
}

func (c *choice) at(p point, differs bool, format string, values ...any) {
	c.add(differs, &fault{during: p.during.step, arm: act(format, values...)})
}

// crashing is the control of a crash. It has no restart, so the operator is not excused for what it does after one.
var crashing = &control{"crashing the operator", []step{stop()}}

func (c *choice) crashAt(p point, differs bool, format string, values ...any) {
	c.add(differs, &fault{during: p.during.step, arm: act(format, values...), control: crashing})
}

// atCall adds the faults of a cloud call. Two crashes in one reconcile differ
// only if something was written in between.
func (c *choice) atCall(p point) {
	fresh := !p.repeated
	call, once := c.callWords(p)
	failure := &fault{during: p.during.step, arm: act("the cloud fails %s with %d%s", call, http.StatusInternalServerError, once)}
	loss := &fault{during: p.during.step, arm: act("the cloud loses the reply to %s", call)}
	// Leaks and duplicates mostly come of a creation that the operator does not hear of, or of a deletion that it takes for done.
	switch {
	case p.isCreation():
		loss.ahead(topPriority, p, "a lost reply")
	case p.Call.Verb == fakecloud.Delete:
		failure.ahead(topPriority, p, "a failure")
	}
	c.add(fresh, failure)
	c.at(p, fresh, "the cloud fails %s with %d%s", call, http.StatusTooManyRequests, once)
	c.add(fresh, loss)
	c.crashAt(p, fresh && p.first, "the operator crashes before %s and restarts", call)
	c.crashAt(p, fresh && p.Call.IsWrite(), "the operator crashes after %s and restarts", call)
	if p.isCreation() {
		hiding := &fault{during: p.during.step, arm: act("the cloud hides the result of %s for %s", call, spell(staleness))}
		c.add(fresh, hiding.ahead(highPriority, p, "hiding"))
		if fresh && len(c.faults) == 0 {
			c.whileHidden(p, call)
		}
	}
	if p.Call.IsWrite() {
		c.interruptions(p, fresh, call)
	}
}

// whileHidden adds the pairs of faults in which the operator neither hears of what
// it created nor can read it. Other pairs fall on two calls, one after the other.
func (c *choice) whileHidden(p point, call string) {
	hidden := c.with(&fault{during: p.during.step, arm: act("the cloud hides new %ss for %s", p.Call.Kind, spell(staleness)), hides: true})
	for n, f := range []*fault{
		{during: p.during.step, arm: act("the cloud loses the reply to %s", call)},
		{during: p.during.step, arm: act("the operator crashes after %s and restarts", call), control: crashing},
		c.crashAndDelete(p, call),
	} {
		if f != nil {
			c.candidates = append(c.candidates, candidate{parent: &hidden, fault: f.ahead(highPriority, p, fmt.Sprint("pair ", n))})
		}
	}
}

func (c *choice) atWrite(p point) {
	fresh := !p.repeated
	write := fmt.Sprintf("the %s write to %s", nth(p.ordinal), kindWords(c.end, p.Object.GroupKind()))
	for _, status := range []int{http.StatusConflict, http.StatusInternalServerError} {
		c.at(p, fresh, "the API server fails %s with %d%s", write, status, siteWords(p.Site))
	}
	c.crashAt(p, fresh, "the operator crashes after %s%s and restarts", write, siteWords(p.Site))
	// A restart in no time can win a race that a real one loses: other controllers then get to the new object first.
	if p.Text == "create" && p.during.canBeInterrupted() {
		c.add(fresh, &fault{
			during: p.during.step, arm: act("the operator crashes after %s%s", write, siteWords(p.Site)), says: "is down for " + spell(staleness),
			then: []step{fired("the operator is not running"), pass(staleness), start()}, control: crashing,
		})
	}
	if c.end.Races {
		c.at(p, fresh && slices.Contains(c.end.Watched[p.Site], p.Object.GroupKind()), "the reply to %s comes before its event", write)
	}
}

func (c *choice) lags() {
	for _, site := range slices.Sorted(maps.Keys(c.end.Watched)) {
		for _, kind := range slices.SortedFunc(slices.Values(c.end.Watched[site]), func(a, b schema.GroupKind) int {
			return object.NewKey(a, "", "").Compare(object.NewKey(b, "", ""))
		}) {
			changes := slices.ContainsFunc(c.changed[site], func(key object.Key) bool { return key.GroupKind() == kind })
			c.add(changes, &fault{arm: act("the operator's cache of %s lags by %s%s", kindWords(c.end, kind), spell(staleness), siteWords(site))})
		}
	}
}

func (p point) isCreation() bool { return p.Call.Verb == fakecloud.Create && creates(p.Call) }

// creates reports whether a call made something that the operator must account for.
func creates(call *fakecloud.Call) bool {
	return call.IsWrite() && slices.ContainsFunc(call.Changes, func(change fakecloud.Change) bool { return change.What == fakecloud.Created })
}
