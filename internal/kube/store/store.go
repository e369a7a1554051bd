// Package store holds the objects of one cluster in memory, with the ordered
// log of their changes.
//
// Nothing is pushed to readers. Each keeps its own place in the log, and asks for the changes
// since then when it is ready for them. So all see one order, and none needs a goroutine.
package store

import (
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/stored"
)

// Store is safe for concurrent use. The objects in it are shared: read only.
type Store struct {
	mu      sync.RWMutex
	objects map[object.Key]*unstructured.Unstructured
	last    map[object.Key]*unstructured.Unstructured
	sorted  map[schema.GroupKind][]object.Key
	// newest is the end of the log. Only readers hold the rest, so what all have passed is freed.
	newest *logged
}

// logged is a place in the log.
type logged struct {
	Version
	next *logged
}

// Version is a change as it was stored.
type Version struct {
	stored.Change
	// Significant is false if nothing changed, or only the order of managedFields.
	Significant bool
}

// New returns a store that holds the given objects, with an empty log.
func New(objects ...*unstructured.Unstructured) *Store {
	s := &Store{
		objects: map[object.Key]*unstructured.Unstructured{},
		last:    map[object.Key]*unstructured.Unstructured{},
		sorted:  map[schema.GroupKind][]object.Key{},
		newest:  &logged{},
	}
	for _, o := range objects {
		s.Set(object.KeyOf(o), o)
	}
	return s
}

// Snapshot returns a new store with the same objects.
func (s *Store) Snapshot() *Store {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return New(slices.Collect(maps.Values(s.objects))...)
}

// Set stores an object, or removes it when o is nil.
func (s *Store) Set(key object.Key, o *unstructured.Unstructured) Version {
	s.mu.Lock()
	defer s.mu.Unlock()
	v := Version{Change: stored.Change{Key: key, Old: s.objects[key], New: o}}
	if v.Old != nil || v.New != nil {
		v.Significant = !onlyReordersManagers(v.Change)
		s.add(v)
	}
	return v
}

// Copy stores the next version of an object from the store that this is a snapshot of.
func (s *Store) Copy(v Version) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(v)
}

func (s *Store) add(v Version) {
	key, o, kind := v.Key, v.New, v.Key.GroupKind()
	at, present := slices.BinarySearchFunc(s.sorted[kind], key, object.Key.Compare)
	switch {
	case o != nil:
		s.objects[key], s.last[key] = o, o
		if !present {
			s.sorted[kind] = slices.Insert(s.sorted[kind], at, key)
		}
	case present:
		delete(s.objects, key)
		s.sorted[kind] = slices.Delete(s.sorted[kind], at, at+1)
	}
	s.newest.next = &logged{Version: v}
	s.newest = s.newest.next
}

// Get returns an object, or nil.
func (s *Store) Get(key object.Key) *unstructured.Unstructured {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.objects[key]
}

// Last returns an object's latest state even if it is gone, or nil if it never existed.
func (s *Store) Last(key object.Key) *unstructured.Unstructured {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.last[key]
}

// List returns the objects of a kind, by namespace and name.
func (s *Store) List(kind schema.GroupKind) []*unstructured.Unstructured {
	s.mu.RLock()
	defer s.mu.RUnlock()
	objects := make([]*unstructured.Unstructured, len(s.sorted[kind]))
	for i, key := range s.sorted[kind] {
		objects[i] = s.objects[key]
	}
	return objects
}

// Has reports whether there is an object of a kind.
func (s *Store) Has(kind schema.GroupKind) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.sorted[kind]) > 0
}

// Keys returns the key of every object, sorted.
func (s *Store) Keys() []object.Key {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.SortedFunc(maps.Keys(s.objects), object.Key.Compare)
}

// Follow returns a function that yields the significant changes since it was last called, beginning now.
func (s *Store) Follow() func() []stored.Change {
	versions := s.FollowVersions()
	return func() (changes []stored.Change) {
		for _, v := range versions() {
			if v.Significant {
				changes = append(changes, v.Change)
			}
		}
		return changes
	}
}

// FollowVersions is Follow for a copy of the store, which needs every resource version.
func (s *Store) FollowVersions() func() []Version {
	s.mu.RLock()
	defer s.mu.RUnlock()
	seen := s.newest
	return func() (versions []Version) {
		s.mu.RLock()
		defer s.mu.RUnlock()
		for seen.next != nil {
			seen = seen.next
			versions = append(versions, seen.Version)
		}
		return versions
	}
}
