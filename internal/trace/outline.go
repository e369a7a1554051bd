package trace

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
)

// Outline returns the entries so far, in order, but may leave out any that is like an earlier one. It never reads the
// archive, so it suits a check that runs again and again, and that asks whether or where a thing first happened.
//
// Entries are alike if they have the same Type, Actor, Object, Site, Workload and Failed, and also:
//   - for a change, the same UID and the same of "created", "changed" and "removed";
//   - for a condition, the same type and reason;
//   - for an Event, the same type, reason and message;
//   - for a call, the same vendor, kind, guesses and advice;
//   - for a resource, the same vendor, kind, origin, caller and What.
func (t *Trace) Outline() []*Entry {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.archived == 0 {
		return slices.Clip(t.recent)
	}
	return slices.Concat(t.outline.firsts, t.recent)
}

// Times returns how many entries one of the Outline stands for: itself, and those like it that are left out.
func (t *Trace) Times(e *Entry) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return 1 + t.outline.repeats[e]
}

// outline keeps the first of each sort of archived entry. It grows with the number of objects, and not with time.
type outline struct {
	firsts  []*Entry
	first   map[likeness]*Entry
	repeats map[*Entry]int
}

func (o *outline) add(e *Entry) {
	if o.first == nil {
		o.first, o.repeats = map[likeness]*Entry{}, map[*Entry]int{}
	}
	like := likenessOf(e)
	if first := o.first[like]; first != nil {
		o.repeats[first]++
		return
	}
	o.first[like] = e
	o.firsts = append(o.firsts, e)
}

// likeness is what entries that are alike have in common.
type likeness struct {
	entryType      Type
	actor          Actor
	object         object.Key
	site, workload string
	failed         bool

	uid     types.UID
	madeFor fakecloud.Caller
	// details depend on the type.
	details [4]string
}

func likenessOf(e *Entry) likeness {
	like := likeness{entryType: e.Type, actor: e.Actor, object: e.Object, site: e.Site, workload: e.Workload, failed: e.Failed}
	switch {
	case e.Change != nil:
		like.details[0] = e.Change.What()
		if e.Change.New != nil {
			like.uid = e.Change.New.GetUID()
		}
	case e.Condition != nil:
		like.details = [4]string{e.Condition.Type, e.Condition.Reason}
	case e.Event != nil:
		like.details = [4]string{e.Event.Type, e.Event.Reason, e.Event.Message}
	case e.Call != nil:
		like.details = [4]string{e.Call.Vendor, string(e.Call.Kind), strings.Join(e.Call.Guesses, "\n"), e.Call.Advice}
	case e.Resource != nil:
		r := e.Resource
		like.madeFor, like.details = r.Resource.MadeFor, [4]string{r.Vendor, string(r.Kind), string(r.Resource.Origin), string(r.What)}
	}
	return like
}
