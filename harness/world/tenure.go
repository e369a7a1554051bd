package world

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/internal/invariant"
	"github.com/seatrial/seatrial/harness/object"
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

// CallsFor reports whether a caller is the object, or the infrastructure of that
// Machine, or anything in that Cluster.
func (w *World) CallsFor(caller fakecloud.Caller, key object.Key) bool {
	w.guest.doubtCaller(caller, key)
	if key == object.ClusterKey(caller.Namespace, caller.Cluster) {
		return true
	}
	if o := w.Last(key); o != nil && key.GroupKind() == object.CoreKind("Machine") {
		key, _ = object.Infrastructure(o)
	}
	return caller.Kind == key.Kind && caller.Namespace == key.Namespace && caller.Name == key.Name
}

// MadeFor is CallsFor for the maker of a resource. What belongs to a whole
// cluster also counts for its infrastructure cluster.
func (w *World) MadeFor(r fakecloud.Resource, key object.Key) bool {
	return w.CallsFor(r.MadeFor, key) || invariant.MadeByOperator(r) && state{w}.Tenure(r).Owner == key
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
