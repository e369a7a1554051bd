package ownership

import (
	"bytes"
	"fmt"
	"net"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
)

// CallsFor says what "for <object>" means after a call. It reports whether a caller is the object,
// or the infrastructure of that Machine, or anything in that Cluster, or a machine of that group.
func (l *Ledger) CallsFor(caller fakecloud.Caller, key object.Key) bool {
	clusterIsEnough := caller.Cluster != "" && key.GroupKind() == object.CoreKind("Cluster")
	if caller.Kind == Unknown && !clusterIsEnough {
		l.options.Doubt(fmt.Sprintf("a call or a resource that is tied to no object was not counted for %s, though it may be its", key))
	}
	if key == object.ClusterKey(caller.Namespace, caller.Cluster) {
		return true
	}
	if o := l.options.Last(key); o != nil && key.GroupKind() == object.CoreKind("Machine") {
		key, _ = object.Infrastructure(o)
	}
	isCaller := caller.Kind == key.Kind && caller.Namespace == key.Namespace && caller.Name == key.Name
	return isCaller || HoldsMachines(key.GroupKind()) && l.isOwnedBy(l.creators[caller], key)
}

// isOwnedBy follows owner references upwards, through objects that are gone too.
func (l *Ledger) isOwnedBy(dependent, owner object.Key) bool {
	found := []object.Key{dependent}
	for n := 0; n < len(found); n++ {
		o := l.options.Last(found[n])
		if o == nil {
			continue
		}
		for _, reference := range o.GetOwnerReferences() {
			kind := schema.FromAPIVersionAndKind(reference.APIVersion, reference.Kind).GroupKind()
			next := object.NewKey(kind, dependent.Namespace, reference.Name)
			if !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return slices.Contains(found[1:], owner)
}

// MadeFor is CallsFor for the creator of a resource. What belongs to a whole cluster also counts for its
// infrastructure cluster. What only points at a server, as a load balancer's target does, counts for that
// server's machine and for no other, whichever reconcile happened to make it.
func (l *Ledger) MadeFor(r fakecloud.Resource, key object.Key) bool {
	if MadeByOperator(r) {
		o := l.Of(r)
		if o.Owner == key && o.Creator != key {
			return true
		}
	}
	if server, found := l.serverBehind(r); found && standsForMachines(key, server.MadeFor) {
		return l.CallsFor(server.MadeFor, key)
	}
	return l.CallsFor(r.MadeFor, key)
}

// standsForMachines reports whether a key is that of a machine or a group of them, given the caller that made some server.
func standsForMachines(key object.Key, serverCreator fakecloud.Caller) bool {
	return key.GroupKind() == object.CoreKind("Machine") || HoldsMachines(key.GroupKind()) || key.Kind == serverCreator.Kind
}

// serverBehind returns the server that a resource points at, such as a target. It may be gone:
// a target that has outlived its server is what a scenario most wants to find.
func (l *Ledger) serverBehind(r fakecloud.Resource) (fakecloud.Resource, bool) {
	if !r.Traits().PointsAtServer || r.Address == "" {
		return fakecloud.Resource{}, false
	}
	address := r.Address
	if host, _, err := net.SplitHostPort(address); err == nil {
		address = host
	}
	for _, server := range slices.Backward(l.servers) {
		if bytes.Contains(server.JSON, []byte(`"`+address+`"`)) || l.reportsAddress(server.MadeFor, address) {
			return server, true
		}
	}
	return fakecloud.Resource{}, false
}

func (l *Ledger) reportsAddress(machine fakecloud.Caller, address string) bool {
	o := l.options.Last(l.creators[machine])
	if o == nil {
		return false
	}
	addresses, _, _ := unstructured.NestedSlice(o.Object, "status", "addresses")
	return slices.ContainsFunc(addresses, func(entry any) bool {
		fields, _ := entry.(map[string]any)
		return fields["address"] == address
	})
}
