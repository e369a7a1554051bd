package explore

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/trace"
)

// point is a cloud call or an API write of the operator's, where a fault can go.
type point struct {
	*trace.Entry
	during *passage
	// ordinal counts the likes of it in that step from 1, and ownOrdinal those for the same object.
	ordinal, ownOrdinal int
	// objects holds those that exist at a write to the cloud, in order.
	objects []*unstructured.Unstructured
	// created is true once the operator has created something in the cloud.
	created bool
	// early marks a point that comes before the trial's last fault has fired.
	early bool
}

// passage is the part of a trace that one step covers.
type passage struct {
	*step
	began, ended time.Duration
	counts       map[likeness]int
}

// likeness is what the points that one ordinal counts have in common.
type likeness struct {
	what   string
	caller object.Key
}

func (p point) what() string {
	if p.Call != nil {
		return fmt.Sprintf("%s %s", p.Call.Verb, p.Call.Kind)
	}
	return p.Site + " " + p.Object.GroupKind().String()
}

// reconcile is one pass of the operator over one object.
type reconcile struct {
	points []point
	// digest covers the object's version, and all that the pass asked and was told.
	digest hash.Hash
}

// history is a trace as the explorer reads it.
type history struct {
	reconciles []*reconcile
	// changed holds the kinds that changed, by API server.
	changed map[string][]object.Key
	// named holds the objects that steps created. Other names may be generated.
	named map[object.Key]bool
}

func readHistory(t trial) history {
	h := history{changed: map[string][]object.Key{}, named: map[object.Key]bool{}}
	var (
		entries  = t.outcome.Trace.(*trace.Trace).Entries()
		steps    = t.active()
		firedAt  = t.lastFiring(entries)
		now      = &passage{}
		latest   *reconcile
		open     = map[object.Key]*reconcile{}
		versions = map[object.Key]int{}
		existing = map[object.Key]*unstructured.Unstructured{}
		created  bool
	)
	for n, e := range entries {
		now.ended = e.At
		switch {
		case e.Type == trace.Step:
			now, steps = &passage{step: steps[0], began: e.At, ended: e.At, counts: map[likeness]int{}}, steps[1:]
		case e.Type == trace.Change:
			if versions[e.Object]++; versions[e.Object] == 1 {
				h.changed[e.Site], h.named[e.Object] = append(h.changed[e.Site], e.Object), e.Actor == trace.Scenario
			}
			if existing[e.Object] = e.Change.New; e.Change.New == nil || e.Site != "" {
				delete(existing, e.Object)
			}
		case e.Actor != trace.Operator:
		case e.Type == trace.Reconcile:
			latest = &reconcile{digest: sha256.New()}
			h.reconciles, open[e.Object] = append(h.reconciles, latest), latest
			_, _ = fmt.Fprintln(latest.digest, e.Object, e.Text, versions[e.Object])
		case e.Type == trace.Call && open[e.Object] != nil:
			// After a held reply, this is the reconcile that goes on.
			latest = open[e.Object]
			p := now.count(e, n < firedAt)
			if created = created || creates(e.Call); e.Call.IsWrite() {
				for _, key := range slices.SortedFunc(maps.Keys(existing), object.Key.Compare) {
					p.objects = append(p.objects, existing[key])
				}
			}
			p.created = created
			latest.points = append(latest.points, p)
			_, _ = fmt.Fprintln(latest.digest, e.Call.Method, e.Call.Path, e.Call.Query, e.Call.Status, string(e.Call.Request), string(e.Call.Reply))
		case e.Type == trace.Write && latest != nil:
			latest.points = append(latest.points, now.count(e, n < firedAt))
			_, _ = fmt.Fprintln(latest.digest, e.Object, e.Text)
		}
	}
	return h
}

func (s *passage) count(e *trace.Entry, early bool) point {
	p := point{Entry: e, during: s, early: early}
	all, own := likeness{what: p.what()}, likeness{p.what(), e.Object}
	s.counts[all]++
	s.counts[own]++
	p.ordinal, p.ownOrdinal = s.counts[all], s.counts[own]
	return p
}

// lastFiring returns the place in the trace where the last fault fired, or 0.
func (t trial) lastFiring(entries []*trace.Entry) int {
	for n, e := range slices.Backward(entries) {
		if len(t.faults) > 0 && e.Type == trace.Fault && e.Text == t.faults[len(t.faults)-1].arm.Text {
			return n
		}
	}
	return 0
}
