package fakecloud

import (
	"maps"
	"slices"
)

// Declaration is what one vendor's fake can hold and answer, as its tables and routes say.
// A test that asks about anything else would always find nothing.
type Declaration struct {
	Vendor string
	// Kinds are those that it has a table for, sorted.
	Kinds []Kind
	// Routes are in order of declaration.
	Routes []Route

	delays []delayKey
	shapes map[Kind]Shape
}

// Declarations returns that of each vendor, in the order in which they were added.
func (c *Cloud) Declarations() []Declaration {
	c.mu.Lock()
	defer c.mu.Unlock()
	all := make([]Declaration, len(c.vendors))
	for n, v := range c.vendors {
		all[n] = Declaration{Vendor: v.name, Kinds: slices.Sorted(maps.Keys(v.kinds)), Routes: v.Routes(), shapes: map[Kind]Shape{}}
		for kind, info := range v.kinds {
			all[n].shapes[kind] = info.shape
			for verb := range info.delays {
				all[n].delays = append(all[n].delays, delayKey{verb, kind})
			}
		}
	}
	return all
}

// Holds reports whether the fake can have resources of a kind.
func (d Declaration) Holds(kind Kind) bool { return slices.Contains(d.Kinds, kind) }

// Answers reports whether one of the fake's routes makes such a call. An empty verb or kind stands for any.
// A route that names its calls by their body is taken to have every verb.
func (d Declaration) Answers(verb Verb, kind Kind) bool {
	return slices.ContainsFunc(d.Routes, func(route Route) bool {
		return (kind == "" || kind == route.Kind) && (verb == "" || verb == route.Verb || route.VerbOf != nil)
	})
}

// CanDelay reports whether the fake can take time over an operation. Creating and
// deleting a server or a load balancer can, whether or not the fake gives a usual time.
func (d Declaration) CanDelay(verb Verb, kind Kind) bool {
	usuallySlow := (verb == Create || verb == Delete) && (kind == LoadBalancer || kind == Server)
	return usuallySlow && d.Holds(kind) || slices.Contains(d.delays, delayKey{verb, kind})
}
