package world

import (
	"bytes"
	"net"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/invariant"
)

// maker is the object behind a caller of the cloud, and the family that reconciles it.
type maker struct {
	key    object.Key
	member Member
}

// caller names the object whose reconcile is calling the cloud.
func (w *World) caller() fakecloud.Caller {
	_, key := w.subject()
	return w.CallerFor(key, "")
}

// CallsFor reports whether a caller is the object, or the infrastructure of that Machine,
// or anything in that Cluster, or anything that the object owns at any depth.
func (w *World) CallsFor(caller fakecloud.Caller, key object.Key) bool {
	w.guest.doubtCaller(caller, key)
	if key == object.ClusterKey(caller.Namespace, caller.Cluster) {
		return true
	}
	if o := w.Last(key); o != nil && key.GroupKind() == object.CoreKind("Machine") {
		key, _ = object.Infrastructure(o)
	}
	isCaller := caller.Kind == key.Kind && caller.Namespace == key.Namespace && caller.Name == key.Name
	return isCaller || HoldsMachines(key.GroupKind()) && w.isOwnedBy(w.makers[caller].key, key)
}

// HoldsMachines reports whether objects of a kind stand for a group of Machines.
func HoldsMachines(kind schema.GroupKind) bool {
	groups := []schema.GroupKind{object.CoreKind("MachineDeployment"), object.CoreKind("MachineSet"), object.CoreKind("MachinePool")}
	return slices.Contains(groups, kind) || strings.HasSuffix(kind.Kind, "ControlPlane")
}

// isOwnedBy follows owner references upwards, through objects that are gone too.
func (w *World) isOwnedBy(dependent, owner object.Key) bool {
	line := []object.Key{dependent}
	for n := 0; n < len(line); n++ {
		o := w.Last(line[n])
		if o == nil {
			continue
		}
		for _, reference := range o.GetOwnerReferences() {
			next := object.NewKey(schema.FromAPIVersionAndKind(reference.APIVersion, reference.Kind).GroupKind(), dependent.Namespace, reference.Name)
			if !slices.Contains(line, next) {
				line = append(line, next)
			}
		}
	}
	return slices.Contains(line[1:], owner)
}

// MadeFor is CallsFor for the maker of a resource. What belongs to a whole cluster also counts for its
// infrastructure cluster. What only points at a server, as a load balancer's target does, counts for that
// server's machine and for no other, whichever reconcile happened to make it.
func (w *World) MadeFor(r fakecloud.Resource, key object.Key) bool {
	if invariant.MadeByOperator(r) && (state{w}).Tenure(r).Owner == key && (state{w}).Tenure(r).Maker != key {
		return true
	}
	if server, found := w.serverBehind(r); found && w.isMachines(key, server.MadeFor) {
		return w.CallsFor(server.MadeFor, key)
	}
	return w.CallsFor(r.MadeFor, key)
}

// isMachines reports whether a key is that of a machine or a group of them, given the caller that made some server.
func (w *World) isMachines(key object.Key, serverMaker fakecloud.Caller) bool {
	return key.GroupKind() == object.CoreKind("Machine") || HoldsMachines(key.GroupKind()) || key.Kind == serverMaker.Kind
}

// serverBehind returns the server whose address a target or a DNS record has. It may be gone:
// a target that has outlived its server is what a scenario most wants to find.
func (w *World) serverBehind(r fakecloud.Resource) (fakecloud.Resource, bool) {
	if r.Kind != fakecloud.LoadBalancerTarget && r.Kind != fakecloud.DNSRecord {
		return fakecloud.Resource{}, false
	}
	address := r.Address
	if host, _, err := net.SplitHostPort(address); err == nil {
		address = host
	}
	for _, server := range slices.Backward(w.servers) {
		if address != "" && (bytes.Contains(server.JSON, []byte(`"`+address+`"`)) || w.reportsAddress(server.MadeFor, address)) {
			return server, true
		}
	}
	return fakecloud.Resource{}, false
}

func (w *World) reportsAddress(machine fakecloud.Caller, address string) bool {
	o := w.Last(w.makers[machine].key)
	if o == nil {
		return false
	}
	addresses, _, _ := unstructured.NestedSlice(o.Object, "status", "addresses")
	return slices.ContainsFunc(addresses, func(entry any) bool {
		fields, _ := entry.(map[string]any)
		return fields["address"] == address
	})
}

// noteServer keeps the latest state of each server, also once it is gone.
func (w *World) noteServer(server fakecloud.Resource) {
	if at := slices.IndexFunc(w.servers, func(known fakecloud.Resource) bool { return known.Ref == server.Ref }); at >= 0 {
		w.servers[at] = server
		return
	}
	w.servers = append(w.servers, server)
}

// state is the world as the invariants see it.
type state struct{ *World }

func (s state) Seen(key object.Key) *unstructured.Unstructured { return s.view.store.Get(key) }

func (s state) Tenure(r fakecloud.Resource) invariant.Tenure {
	m, known := s.makers[r.MadeFor]
	if !known {
		m.key = object.Key{Kind: r.MadeFor.Kind, Namespace: r.MadeFor.Namespace, Name: r.MadeFor.Name}
		return invariant.Tenure{Maker: m.key, Owner: m.key}
	}
	claim := m.member.Claim(r, s.Last(m.key))
	t := invariant.Tenure{Maker: m.key, Owner: m.key, Role: claim.Role, Retained: claim.Retained}
	if cluster := s.Last(object.ClusterKey(r.MadeFor.Namespace, r.MadeFor.Cluster)); claim.ClusterWide && cluster != nil {
		t.Owner, _ = object.Infrastructure(cluster)
	}
	return t
}

// MadeByOperator reports whether the operator created a resource, tokens and releases aside.
func MadeByOperator(r fakecloud.Resource) bool { return invariant.MadeByOperator(r) }
