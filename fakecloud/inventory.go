package fakecloud

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// inventory holds the resources of every vendor, with their timers, addresses and quotas.
// It changes only in operations, one at a time. It knows nothing of HTTP, faults or the call log.
type inventory struct {
	config    config
	callbacks *callbackQueue
	// someonesAccount is where things go that are added behind the callers' backs.
	someonesAccount atomic.Int32

	mu       sync.Mutex
	op       *operation // It is set while mu is held for an operation.
	entries  []*Entry
	byRef    map[Ref]*Entry
	sequence int
	timers   []timer
	delays   map[delayKey]setting[time.Duration]
	pools    map[poolKey]*pool
	hidings  []hiding
	quotas   map[Kind]setting[int]
	// stale holds the entries whose snapshots have been postponed, last at postponedAt.
	stale       []*Entry
	postponedAt time.Time
}

func newInventory(config config, callbacks *callbackQueue) *inventory {
	return &inventory{
		config: config, callbacks: callbacks, byRef: map[Ref]*Entry{}, pools: map[poolKey]*pool{},
		delays: map[delayKey]setting[time.Duration]{}, quotas: map[Kind]setting[int]{},
	}
}

// snapshots returns the resources that match, in order of creation.
func (inv *inventory) snapshots(match func(*Resource) bool) []Resource {
	inv.mu.Lock()
	defer inv.mu.Unlock()
	inv.renewStale()
	var found []Resource
	for _, e := range inv.entries {
		if match(&e.snapshot) {
			found = append(found, e.snapshot)
		}
	}
	return found
}

func (inv *inventory) snapshot(ref Ref) (Resource, bool) {
	inv.mu.Lock()
	defer inv.mu.Unlock()
	e, ok := inv.byRef[ref]
	if !ok {
		return Resource{}, false
	}
	inv.renewStale()
	return e.snapshot, true
}

// create runs a table's Behaviour.Make as an operation.
func (inv *inventory) create(op *operation, makeEntry entryMaker, draft Draft) (Resource, error) {
	var made *Entry
	op.isSubject = func(e *Entry) bool { return e == made }
	defer inv.callbacks.drain()
	inv.mu.Lock()
	defer inv.mu.Unlock()
	_, err := inv.apply(op, func() (err error) {
		made, err = makeEntry(draft)
		return err
	})
	if err != nil {
		return Resource{}, err
	}
	return made.snapshot, nil
}

// edit does something to one resource behind the callers' backs. The action is the verb for its errors.
func (inv *inventory) edit(action string, ref Ref, work func(*Entry) error) error {
	inv.advance()
	op := inv.bySomeone(func(e *Entry) bool { return e.ref == ref })
	err := inv.operate(op, func() error {
		e, ok := inv.byRef[ref]
		if !ok {
			return errors.New("it does not exist")
		}
		op.touch(e)
		return work(e)
	})
	if err != nil {
		return fmt.Errorf("cannot %s %s: %w", action, ref, err)
	}
	return nil
}

func (inv *inventory) reassign(ref Ref, to Caller) {
	inv.mu.Lock()
	defer inv.mu.Unlock()
	if e, ok := inv.byRef[ref]; ok && e.origin == ByCall {
		e.madeFor, e.snapshot.MadeFor = to, to
	}
}

// liftLimits ends quotas, hiding, and the delays of Forever.
func (inv *inventory) liftLimits() {
	now := inv.config.Now()
	inv.mu.Lock()
	defer inv.mu.Unlock()
	clear(inv.quotas)
	inv.liftHiding()
	inv.liftForever(now)
}

func (inv *inventory) begin(call Call) transaction {
	isSubject := func(e *Entry) bool { return e.ref.Kind == call.Kind }
	if call.Verb == Attach || call.Verb == Detach {
		isSubject = func(e *Entry) bool { return e.rejoined }
	}
	return callTransaction{inv, &operation{
		now: call.At, origin: ByCall, caller: call.Caller, route: call.route, isSubject: isSubject,
		hiding: inv.hidingFor(call.Caller), reading: call.Verb == Get || call.Verb == List,
	}}
}

// callTransaction is the operation of one call, as the front sees it.
type callTransaction struct {
	inventory *inventory
	op        *operation
}

func (t callTransaction) hideCreated(kind Kind, d time.Duration) {
	t.op.hiding = append(t.op.hiding, hiding{Setting: &Setting{}, kind: kind, duration: d})
}

func (t callTransaction) run(work func() error) []Change {
	t.inventory.mu.Lock()
	defer t.inventory.mu.Unlock()
	changes, _ := t.inventory.apply(t.op, work) // The error is that of work, which its caller knows.
	return changes
}

func (t callTransaction) checkQuotas() error { return t.inventory.checkQuotas() }
