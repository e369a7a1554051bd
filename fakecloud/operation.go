package fakecloud

import (
	"bytes"
	"slices"
	"time"
)

// operation is one consistent step of the inventory: a call, a timer, or something done
// behind the callers' backs. It notes every entry that a fake gets hold of, and afterwards compares
// just those with their snapshots, so a fake never has to report a change.
type operation struct {
	now    time.Time
	origin Origin
	caller Caller
	// route is the pattern of a call's route.
	route string
	// account is the one that it acts for. The first is zero.
	account int32
	// isSubject tells the entries the operation is about from its cascades.
	isSubject func(*Entry) bool
	// hiding says for how long reads will miss what it adds.
	hiding  []hiding
	reading bool
	// instant skips the usual delays.
	instant bool
	// postpones leaves the snapshots of older entries until something needs them. A firewall lists all its servers,
	// so rendering it for each that is added takes quadratic time. It is only for a cloud with no observer to tell.
	postpones bool

	touched []*Entry
	// committing is set once the work is over, while snapshots are taken.
	committing bool
}

// bySomeone begins an operation that is no call and no timer. It must be called without the lock.
func (inv *inventory) bySomeone(isSubject func(*Entry) bool) *operation {
	return &operation{now: inv.config.Now(), origin: BySomeone, instant: true, isSubject: isSubject, hiding: inv.hidingFor(Caller{}), account: inv.someonesAccount.Load()}
}

// operate runs work under the lock, then tells the observers.
func (inv *inventory) operate(op *operation, work func() error) error {
	defer inv.callbacks.drain()
	inv.mu.Lock()
	defer inv.mu.Unlock()
	_, err := inv.apply(op, work)
	return err
}

// apply needs the lock. If work fails, what it added is discarded.
func (inv *inventory) apply(op *operation, work func() error) ([]Change, error) {
	if !op.postpones {
		inv.renewStale()
	}
	inv.op = op
	defer func() {
		for _, e := range op.touched {
			e.touched, e.rejoined = false, false
		}
		inv.op = nil
	}()
	err := work()
	if err != nil {
		for _, e := range op.touched {
			if !e.published {
				e.discard()
			}
		}
	}
	changes := op.commit()
	for _, change := range changes {
		inv.callbacks.add(func() { inv.config.OnChange(change) })
	}
	return changes, err
}

// renewStale takes the snapshots that were postponed, as side effects in an operation of their own. It needs the lock.
func (inv *inventory) renewStale() {
	stale := inv.stale
	if len(stale) == 0 {
		return
	}
	inv.stale = nil
	op := &operation{now: inv.postponedAt, origin: ByCloud, isSubject: func(*Entry) bool { return false }}
	_, _ = inv.apply(op, func() error { // This work cannot fail.
		for _, e := range stale {
			e.stale = false
			if !e.removed {
				op.touch(e)
			}
		}
		return nil
	})
}

func (inv *inventory) postpone(e *Entry) {
	inv.postponedAt = inv.op.now
	if !e.stale {
		e.stale = true
		inv.stale = append(inv.stale, e)
	}
}

// see notes an entry that the fake may edit. Reads made for a snapshot edit nothing.
func (op *operation) see(e *Entry) {
	if !op.committing {
		op.touch(e)
	}
}

func (op *operation) touch(e *Entry) {
	if e != nil && !e.touched {
		e.touched = true
		op.touched = append(op.touched, e)
	}
}

func (op *operation) commit() []Change {
	op.committing = true
	happened := map[*Entry]What{}
	var changed []*Entry
	// The list grows on the way: a neighbour's JSON may show part of this entry.
	for i := 0; i < len(op.touched); i++ {
		e := op.touched[i]
		if op.postpones && e.published && !e.removed && !e.rejoined {
			e.inventory.postpone(e)
			continue
		}
		what := e.publish()
		if what == "" {
			continue
		}
		happened[e] = what
		changed = append(changed, e)
		op.touch(e.parent)
		for _, other := range e.joined {
			op.touch(other)
		}
	}
	slices.SortFunc(changed, bySequence)
	var changes []Change
	for _, e := range changed {
		change := Change{
			Ref: e.ref, Name: e.snapshot.Name, What: happened[e], Resource: e.snapshot,
			Cascade: op.isSubject != nil && !op.isSubject(e),
		}
		changes = append(changes, change)
		if watch := e.item.vendor().watch; watch != nil {
			watch(e, change, op.route)
		}
	}
	return changes
}

// publish renews the snapshot and says how it differs; empty means not at all.
func (e *Entry) publish() What {
	if e.removed {
		if e.published {
			return Removed
		}
		return ""
	}
	before, isNew := e.snapshot, !e.published
	e.snapshot, e.published = e.render(), true
	switch after := e.snapshot; {
	case isNew:
		return Created
	case after.Deleting && !before.Deleting:
		return Deleting
	case e.rejoined, after.Address != before.Address, !bytes.Equal(after.JSON, before.JSON):
		return Updated
	}
	return ""
}

func (e *Entry) render() Resource {
	summary, doc := e.item.describe()
	r := Resource{
		Ref: e.ref, traits: e.traits, Name: summary.Name, Origin: e.origin, MadeFor: e.madeFor, Deleting: e.deleting, JSON: doc,
		Address: summary.Address, Running: summary.Running && !e.deleting, ProviderID: summary.ProviderID,
	}
	if e.parent != nil {
		r.Parent = e.parent.ref
		r.Attached = append(r.Attached, e.parent.ref)
	}
	for _, other := range slices.Concat(e.children, e.joined) {
		r.Attached = append(r.Attached, other.ref)
	}
	return r
}

func bySequence(a, b *Entry) int { return a.sequence - b.sequence }
