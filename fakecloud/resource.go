package fakecloud

import (
	"encoding/json"
	"fmt"
)

// Caller says who is calling. The cloud only records it. Zero means unknown.
type Caller struct{ Kind, Namespace, Name, Cluster string }

// Ref identifies one resource in a cloud.
type Ref struct {
	Vendor string
	Kind   Kind
	ID     string
}

// String gives the form used in messages, such as "Acme server 4711".
func (r Ref) String() string { return fmt.Sprintf("%s %s %s", r.Vendor, r.Kind, r.ID) }

// Origin says how a resource came to be.
type Origin string

// The origins of a resource.
const (
	ByCall    Origin = "call"    // an API call made it, or a scenario says that one did
	BySomeone Origin = "someone" // Cloud.Create, Cloud.Change or a fixture made it
	ByCloud   Origin = "cloud"   // the cloud made it for itself
)

// Resource is a snapshot of one resource. Its slices are shared: do not edit them.
type Resource struct {
	Ref
	Name string
	// Parent is the resource that this one is removed with. Zero means none.
	Parent Ref
	Origin Origin
	// MadeFor is the caller whose call made it. Zero unless Origin is ByCall.
	MadeFor Caller
	// Deleting is set between an accepted delete and the removal, on children too.
	Deleting bool
	// JSON is the vendor's form, with details. User data in it is not redacted.
	JSON json.RawMessage
	// Attached holds the parent, the children and everything joined to it.
	Attached []Ref
	// Address is a load balancer's public address, a target's "ip:port", a rule's peer, a
	// record's target or a public IP's address. Empty means none, or none yet.
	Address string
	// Running is set on a server that has booted and is not being deleted.
	Running bool
	// ProviderID is what a server's Node would carry. Empty on other kinds.
	ProviderID string

	traits *Traits
}

// What says what happened to a resource.
type What string

// What can happen to a resource.
const (
	Created  What = "created"
	Updated  What = "updated"
	Deleting What = "deleting"
	Removed  What = "removed"
)

// Change is one thing that happened to one resource.
type Change struct {
	Ref
	Name string
	What What
	// Resource is the state afterwards; for Removed, the last state.
	Resource Resource
	// Cascade marks a side effect: a change to something other than what the
	// call, the timer or the method of Cloud was about.
	Cascade bool
}
