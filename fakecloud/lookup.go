package fakecloud

import "fmt"

// Get returns the item with that ID, or nil. In a get or a list, it misses what
// Cloud.Hide hides, as do Where, ChildrenOf and JoinedTo.
func (t *Table[T]) Get(id string) *Item[T] {
	inv := t.inventory
	if e, ok := inv.byRef[t.ref(id)]; ok && !inv.op.misses(e) {
		return t.own(e)
	}
	return nil
}

// Where returns the items that match; with a nil match, all of them. The match
// must not edit what it is shown.
func (t *Table[T]) Where(match func(*Item[T]) bool) []*Item[T] {
	var found []*Item[T]
	for _, it := range t.items {
		if !it.inventory.op.misses(it.Entry) && (match == nil || match(it)) {
			found = append(found, t.own(it.Entry))
		}
	}
	return found
}

// ChildrenOf returns the table's items whose parent is e.
func (t *Table[T]) ChildrenOf(e *Entry) []*Item[T] { return t.among(e.children) }

// JoinedTo returns the table's items that are joined to e, in order of joining.
func (t *Table[T]) JoinedTo(e *Entry) []*Item[T] { return t.among(e.joined) }

// ParentOf returns the parent of e, or nil if it has none in this table.
func (t *Table[T]) ParentOf(e *Entry) *Item[T] { return t.own(e.parent) }

// Pick returns the one item with that ID or name, such as a Draft's parent.
// With an empty name there must be exactly one, the cloud's own aside.
func (t *Table[T]) Pick(idOrName string) (*Item[T], error) {
	found := t.Where(func(it *Item[T]) bool {
		if idOrName == "" {
			return it.origin != ByCloud
		}
		return it.ID() == idOrName || t.behaviour.Summary(it).Name == idOrName
	})
	switch {
	case len(found) == 1:
		return found[0], nil
	case idOrName != "":
		return nil, fmt.Errorf("it needs one %s with the name or ID %q, and there are %d", t.kind, idOrName, len(found))
	case len(found) == 0:
		return nil, fmt.Errorf("it needs a %s, and there is none: create that first", t.kind)
	}
	return nil, fmt.Errorf("it needs one %s, and there are %d: give the name or ID of one as \"parent\"", t.kind, len(found))
}

func (t *Table[T]) among(entries []*Entry) []*Item[T] {
	var found []*Item[T]
	for _, e := range entries {
		if it := t.own(e); it != nil && !e.inventory.op.misses(e) {
			found = append(found, it)
		}
	}
	return found
}

// own hands out the item of an entry, if it belongs to this table.
func (t *Table[T]) own(e *Entry) *Item[T] {
	if e == nil {
		return nil
	}
	it, ok := e.item.(*Item[T])
	if !ok || it.table != t {
		return nil
	}
	e.inventory.op.see(e)
	return it
}
