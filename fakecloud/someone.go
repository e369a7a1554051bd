package fakecloud

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
)

// Draft is what Cloud.Create was asked for.
type Draft struct {
	Name string
	// Parent is the document's "parent" key: the name or ID of the resource to
	// put this one in. Empty means the only one there is.
	Parent string
	doc    json.RawMessage
}

// Decode reads the vendor JSON over the defaults already in target. A field
// that target lacks is an error, so that a typing mistake is never ignored.
func (d Draft) Decode(target any) error { return decodeStrictly(d.doc, target) }

// Create makes a resource behind the callers' backs, ready at once. Whatever
// vendorJSON leaves out gets a default. Its extra key "parent" gives the name or
// ID of the resource to put the new one in, where there are several.
func (c *Cloud) Create(vendor string, kind Kind, name string, vendorJSON json.RawMessage) (Resource, error) {
	c.Advance()
	return c.create(c.someone(nil), vendor, kind, name, vendorJSON)
}

// Earlier describes a call that was made before the cloud's log begins.
type Earlier struct {
	Caller Caller
	// Unfinished gives the creation its usual time, from now. Unset means that it is complete.
	Unfinished bool
}

// Restore is Create for a resource that an earlier call made. The log gets no entry.
func (c *Cloud) Restore(call Earlier, vendor string, kind Kind, name string, vendorJSON json.RawMessage) (Resource, error) {
	c.Advance()
	op := &operation{now: c.opts.Now(), origin: ByCall, caller: call.Caller, instant: !call.Unfinished}
	return c.create(op, vendor, kind, name, vendorJSON)
}

func (c *Cloud) create(op *operation, vendor string, kind Kind, name string, vendorJSON json.RawMessage) (Resource, error) {
	var made *Entry
	op.isSubject = func(e *Entry) bool { return e == made }
	defer c.notices.drain()
	c.mu.Lock()
	defer c.mu.Unlock()
	_, err := c.apply(op, func() error {
		draft, err := newDraft(name, vendorJSON)
		if err != nil {
			return err
		}
		maker, err := c.maker(vendor, kind)
		if err != nil {
			return err
		}
		made, err = maker(draft)
		return err
	})
	if err != nil {
		return Resource{}, fmt.Errorf("cannot create %s %s %q: %w", vendor, kind, name, err)
	}
	return made.snapshot, nil
}

func (c *Cloud) vendor(name string) (*Vendor, error) {
	i := slices.IndexFunc(c.vendors, func(v *Vendor) bool { return v.name == name })
	if i < 0 {
		return nil, errors.New("the cloud has no such vendor")
	}
	return c.vendors[i], nil
}

func (c *Cloud) maker(vendor string, kind Kind) (func(Draft) (*Entry, error), error) {
	v, err := c.vendor(vendor)
	if err != nil {
		return nil, err
	}
	kinds := maps.Clone(v.kinds)
	maps.DeleteFunc(kinds, func(_ Kind, info kindInfo) bool { return info.make == nil })
	if info, ok := kinds[kind]; ok {
		return info.make, nil
	}
	return nil, fmt.Errorf("the kinds that can be created there are %q", slices.Sorted(maps.Keys(kinds)))
}

func newDraft(name string, doc json.RawMessage) (Draft, error) {
	var fields map[string]json.RawMessage
	if len(bytes.TrimSpace(doc)) > 0 {
		if err := json.Unmarshal(doc, &fields); err != nil {
			return Draft{}, fmt.Errorf("the document must be an object: %w", err)
		}
	}
	parent := string(bytes.Trim(fields["parent"], `"`)) // a name, or an ID of either JSON type
	delete(fields, "parent")
	return Draft{Name: name, Parent: parent, doc: mustMarshal(fields)}, nil
}

// Delete removes a resource at once, with everything the vendor removes with it.
func (c *Cloud) Delete(ref Ref) error {
	return c.edit("delete", ref, func(e *Entry) error {
		e.Remove()
		return nil
	})
}

// Change merges a JSON merge patch into a resource's vendor JSON. Later reads
// and behaviour follow it. An unknown or a derived field is an error.
func (c *Cloud) Change(ref Ref, mergePatch json.RawMessage) error {
	return c.edit("change", ref, func(e *Entry) error { return e.item.Merge(mergePatch) })
}

func (c *Cloud) edit(action string, ref Ref, work func(*Entry) error) error {
	c.Advance()
	op := c.someone(func(e *Entry) bool { return e.ref == ref })
	err := c.operate(op, func() error {
		e, ok := c.byRef[ref]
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

// Merge does what Cloud.Change does, for a Behaviour.Make that has fields left over.
func (it *Item[T]) Merge(mergePatch json.RawMessage) (err error) {
	if !bytes.HasPrefix(bytes.TrimSpace(mergePatch), []byte("{")) {
		return errors.New("the patch must be an object")
	}
	before := it.View()
	merged, err := jsonpatch.MergePatch(mustMarshal(before), mergePatch)
	if err != nil {
		return err
	}
	var after T
	if err := decodeStrictly(merged, &after); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			it.Data = before
		}
	}()
	it.Data = after
	wanted := mustMarshal(after)
	if derived := mustMarshal(it.View()); !bytes.Equal(derived, wanted) {
		kept, _ := jsonpatch.CreateMergePatch(wanted, derived) // both are objects we marshalled
		return fmt.Errorf("the cloud works out %s from other resources: change those instead", kept)
	}
	if hook := it.table.behaviour.Changed; hook != nil {
		return hook(it, before)
	}
	return nil
}

func decodeStrictly(doc json.RawMessage, target any) error {
	decoder := json.NewDecoder(bytes.NewReader(doc))
	decoder.DisallowUnknownFields()
	return decoder.Decode(target)
}
