package fakecloud

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Options configures a Cloud. The zero value works.
//
// Every function here runs with no lock held and may use the Cloud's methods.
// None may send the cloud an HTTP request and wait for the reply.
type Options struct {
	// Now is the cloud's clock. Unset means the wall clock.
	Now func() time.Time
	// Seed fixes every ID and address.
	Seed uint64
	// OnCall sees each call after its effect and before its reply is sent.
	OnCall func(Call)
	// OnChange sees each change, in order, once the operation that caused it is
	// complete, and before that operation's OnCall.
	OnChange func(Change)
}

// Cloud is the state of every vendor in one scenario. It is safe for concurrent use.
type Cloud struct {
	config    config
	front     *front
	inventory *inventory
	listeners *listeners
	// adjustments counts the changes to faults, limits, delays and catalogues.
	adjustments atomic.Int64

	// mu guards the list of vendors, and each vendor's tables.
	mu      sync.Mutex
	vendors []*Vendor
}

// New returns an empty cloud. It starts no goroutine and opens no listener.
func New(opts Options) *Cloud { return newCloud(newConfig(opts, HarnessOptions{})) }

func newCloud(config config) *Cloud {
	// The two parts share one queue, so that observers see changes and calls in the order in which they happened.
	callbacks := &callbackQueue{}
	inventory := newInventory(config, callbacks)
	return &Cloud{
		config: config, inventory: inventory,
		front:     &front{config: config, callbacks: callbacks, backend: inventory, log: callLog{replay: config.OldCalls}},
		listeners: &listeners{config: config, byVendor: map[*Vendor]*listener{}},
	}
}

// Close stops every vendor's listener. The inventory and the log stay readable.
func (c *Cloud) Close() { c.listeners.close() }

// Calls returns every call so far, oldest first.
func (c *Cloud) Calls() []Call { return c.front.calls() }

// Secrets returns every credential the cloud has issued or accepted, revoked
// ones included, oldest first.
func (c *Cloud) Secrets() []string { return c.front.secrets.all() }

// Resources returns everything in the cloud, in order of creation.
func (c *Cloud) Resources() []Resource {
	return c.inventory.snapshots(func(*Resource) bool { return true })
}

// ResourcesOf returns the resources of one kind, in order of creation.
func (c *Cloud) ResourcesOf(kind Kind) []Resource {
	return c.inventory.snapshots(func(r *Resource) bool { return r.Kind == kind })
}

// Servers returns the resources of every kind that has the trait Server, in order of creation.
func (c *Cloud) Servers() []Resource {
	return c.inventory.snapshots(func(r *Resource) bool { return r.Traits().Server })
}

// Resource returns one resource, and whether it exists.
func (c *Cloud) Resource(ref Ref) (Resource, bool) { return c.inventory.snapshot(ref) }

// NextChange returns when the cloud will next change by itself, if it ever will.
func (c *Cloud) NextChange() (time.Time, bool) { return c.inventory.nextChange() }

// Advance completes the asynchronous operations that are due, earliest first.
// Every request does so too.
func (c *Cloud) Advance() { c.inventory.advance() }

// Create makes a resource behind the callers' backs, ready at once. Whatever
// vendorJSON leaves out gets a default. Its extra key "parent" gives the name or
// ID of the resource to put the new one in, where there are several.
func (c *Cloud) Create(vendor string, kind Kind, name string, vendorJSON json.RawMessage) (Resource, error) {
	c.Advance()
	return c.create(c.inventory.bySomeone(nil), vendor, kind, name, vendorJSON)
}

// Change merges a JSON merge patch into a resource's vendor JSON. Later reads
// and behaviour follow it. An unknown or a derived field is an error.
func (c *Cloud) Change(ref Ref, mergePatch json.RawMessage) error {
	return c.inventory.edit("change", ref, func(e *Entry) error { return e.item.Merge(mergePatch) })
}

// Delete removes a resource at once, with everything the vendor removes with it.
func (c *Cloud) Delete(ref Ref) error {
	return c.inventory.edit("delete", ref, func(e *Entry) error {
		e.Remove()
		return nil
	})
}

func (c *Cloud) create(op *operation, vendor string, kind Kind, name string, vendorJSON json.RawMessage) (_ Resource, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot create %s %s %q: %w", vendor, kind, name, err)
		}
	}()
	draft, err := newDraft(name, vendorJSON)
	if err != nil {
		return Resource{}, err
	}
	v, err := c.vendor(vendor)
	if err != nil {
		return Resource{}, err
	}
	makeEntry, err := v.maker(kind)
	if err != nil {
		return Resource{}, err
	}
	return c.inventory.create(op, makeEntry, draft)
}

func (c *Cloud) vendor(name string) (*Vendor, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.vendors, func(v *Vendor) bool { return v.name == name })
	if i < 0 {
		return nil, errors.New("the cloud has no such vendor")
	}
	return c.vendors[i], nil
}
