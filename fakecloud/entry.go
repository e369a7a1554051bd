package fakecloud

import (
	"encoding/json"
	"slices"
	"time"
)

// Entry is what the core knows of a resource: its identity and its relations.
// Like a Table, it may be used only inside a handler, a hook, a timer or Vendor.Do.
type Entry struct {
	// Scope is for the fake: where the resource lives, if its JSON does not say.
	Scope string

	inventory *inventory
	item      item
	ref       Ref
	traits    *Traits // Nil means the defaults of its kind.
	sequence  int
	origin    Origin
	madeFor   Caller
	account   int32
	parent    *Entry
	children  []*Entry
	joined    []*Entry
	leases    []lease
	deleting  bool
	removed   bool

	hiddenUntil time.Time

	snapshot  Resource
	published bool // Observers know of it.
	touched   bool // The running operation may have changed it.
	stale     bool // It is in the inventory's list of that name.
	rejoined  bool // The running operation joined it to, or parted it from, something that already existed.
}

// item is an Item, whatever the type of its data.
type item interface {
	describe() (Summary, json.RawMessage)
	Merge(mergePatch json.RawMessage) error
	usualDelay(Verb) time.Duration
	removing()
	unlist()
	vendor() *Vendor
}

// ID returns the ID the resource was added under.
func (e *Entry) ID() string { return e.ref.ID }

// Ref returns the resource's identity in the cloud.
func (e *Entry) Ref() Ref { return e.ref }

// Name returns the name that its Summary gave at the end of the last operation.
func (e *Entry) Name() string { return e.snapshot.Name }

// Parent returns the resource that this one is removed with, or nil.
func (e *Entry) Parent() *Entry { return e.parent }

// Origin returns how the resource came to be.
func (e *Entry) Origin() Origin { return e.origin }

// IsDeleting reports whether its deletion has begun.
func (e *Entry) IsDeleting() bool { return e.deleting }

// IsRemoved reports whether it has left the cloud.
func (e *Entry) IsRemoved() bool { return e.removed }

// MarkAsClouds records that the cloud made the resource for itself.
func (e *Entry) MarkAsClouds() { e.origin, e.madeFor = ByCloud, Caller{} }

// IsJoined reports whether the two are joined.
func (e *Entry) IsJoined(other *Entry) bool { return slices.Contains(e.joined, other) }

// Join relates two resources, both ways, until Unjoin or the removal of either.
func (e *Entry) Join(other *Entry) {
	if !e.IsJoined(other) {
		e.joined, other.joined = append(e.joined, other), append(other.joined, e)
		e.noteRejoined(other)
	}
}

// Unjoin undoes Join.
func (e *Entry) Unjoin(other *Entry) {
	if e.IsJoined(other) {
		e.joined, other.joined = without(e.joined, other), without(other.joined, e)
		e.noteRejoined(other)
	}
}

func (e *Entry) noteRejoined(other *Entry) {
	e.inventory.op.touch(e)
	e.inventory.op.touch(other)
	if e.published && other.published {
		e.rejoined, other.rejoined = true, true
	}
}

// BeginDelete marks the resource and its children as being deleted, and removes
// them when the kind's delay has passed. A second call changes nothing.
func (e *Entry) BeginDelete() {
	if !e.deleting {
		e.markDeleting()
		e.After(e.Delay(Delete), e.Remove)
	}
}

func (e *Entry) markDeleting() {
	e.deleting = true
	e.inventory.op.touch(e)
	for _, child := range e.children {
		child.markDeleting()
	}
}

// Remove takes the resource and its children out of the cloud, at once.
func (e *Entry) Remove() {
	if !e.removed {
		e.item.removing()
		for _, child := range slices.Clone(e.children) {
			child.Remove()
		}
		e.discard()
	}
}

func (e *Entry) discard() {
	if e.removed {
		return
	}
	inv := e.inventory
	e.removed = true
	inv.op.touch(e)
	for _, other := range e.joined {
		other.joined = without(other.joined, e)
		inv.op.touch(other)
	}
	if e.parent != nil {
		e.parent.children = without(e.parent.children, e)
		inv.op.touch(e.parent)
	}
	for _, l := range e.leases {
		delete(l.pool.taken, l.address)
	}
	inv.timers = slices.DeleteFunc(inv.timers, func(t timer) bool { return t.entry == e })
	inv.entries = without(inv.entries, e)
	delete(inv.byRef, e.ref)
	e.item.unlist()
}

func without[T comparable](list []T, unwanted T) []T {
	return slices.DeleteFunc(list, func(x T) bool { return x == unwanted })
}
