package explore

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
)

const (
	// staleness is how long a new resource is hidden, and how far a cache lags.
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
	then []step
	says string
}

func (f *fault) title() string {
	if f.says == "" {
		return f.arm.Text
	}
	return f.arm.Text + " and " + f.says
}

// choice gathers the faults to try after a trial that passed.
type choice struct {
	trial
	history
	faults []*fault
	// skipped counts those that cannot differ from another, or from none.
	skipped int
}

func choose(t trial) *choice {
	c := &choice{trial: t, history: readHistory(t)}
	seen := map[string]bool{}
	for _, r := range c.reconciles {
		if len(r.points) == 0 || r.points[len(r.points)-1].early {
			continue
		}
		digest := string(r.digest.Sum(nil))
		for n, p := range r.points {
			switch {
			case p.early:
			case p.Call != nil:
				c.atCall(p, !seen[digest], n == 0)
			default:
				c.atWrite(p, !seen[digest])
			}
		}
		seen[digest] = true
	}
	// These move every point of a run, so they can only come first.
	if len(t.faults) == 0 {
		c.lags()
		for order := range orders {
			c.add(true, &fault{arm: act("reconciles that are due together run in order %d", c.seedAfter(order))})
		}
	}
	return c
}

// seedAfter avoids the orders that the usual seeds give.
func (c *choice) seedAfter(order int) uint64 { return c.outcome.Settings.Seed%1000 + 1 + uint64(order) }

func (c *choice) add(differs bool, f *fault) {
	if differs {
		c.faults = append(c.faults, f)
	} else {
		c.skipped++
	}
}

func (c *choice) at(p point, differs bool, format string, values ...any) {
	c.add(differs, &fault{during: p.during.step, arm: act(format, values...)})
}

// atCall adds the faults of a cloud call. A reconcile is fresh unless an earlier
// one saw and did just the same. A crash differs from the one before it only if
// something was written in between.
func (c *choice) atCall(p point, fresh, first bool) {
	call, once := c.callWords(p)
	for _, status := range []int{http.StatusInternalServerError, http.StatusTooManyRequests} {
		c.at(p, fresh, "the cloud fails %s with %d%s", call, status, once)
	}
	c.at(p, fresh, "the cloud loses the reply to %s", call)
	c.at(p, fresh && first, "the operator crashes before %s and restarts", call)
	c.at(p, fresh && p.Call.IsWrite(), "the operator crashes after %s and restarts", call)
	if p.Call.Verb == fakecloud.Create && creates(p.Call) {
		c.at(p, fresh, "the cloud hides the result of %s for %s", call, spell(staleness))
	}
	if p.Call.IsWrite() {
		c.interruptions(p, fresh, call)
	}
}

func (c *choice) atWrite(p point, fresh bool) {
	write := fmt.Sprintf("the %s write to %s", nth(p.ordinal), c.kindWords(p.Object.GroupKind()))
	for _, status := range []int{http.StatusConflict, http.StatusInternalServerError} {
		c.at(p, fresh, "the API server fails %s with %d%s", write, status, siteWords(p.Site))
	}
	c.at(p, fresh, "the operator crashes after %s%s and restarts", write, siteWords(p.Site))
}

func (c *choice) lags() {
	for _, site := range slices.Sorted(maps.Keys(c.survey.Watched)) {
		for _, kind := range slices.SortedFunc(slices.Values(c.survey.Watched[site]), func(a, b schema.GroupKind) int {
			return object.NewKey(a, "", "").Compare(object.NewKey(b, "", ""))
		}) {
			changes := slices.ContainsFunc(c.changed[site], func(key object.Key) bool { return key.GroupKind() == kind })
			c.add(changes, &fault{arm: act("the operator's cache of %s lags by %s%s", c.kindWords(kind), spell(staleness), siteWords(site))})
		}
	}
}

// creates reports whether a call made something that the operator must account for.
func creates(call *fakecloud.Call) bool {
	return call.IsWrite() && slices.ContainsFunc(call.Changes, func(change fakecloud.Change) bool { return change.What == fakecloud.Created })
}
