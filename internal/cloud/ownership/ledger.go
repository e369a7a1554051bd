package ownership

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/stored"
)

// Options configure a Ledger. All are required.
type Options struct {
	// Last returns an object of the management cluster as it is or last was, or nil.
	Last func(object.Key) *unstructured.Unstructured
	// ClaimFor returns the ClaimFunc for what objects of a kind create, or nil if the operator does not reconcile the kind.
	ClaimFor func(schema.GroupKind) ClaimFunc
	// Doubt is told when a question about an object could not be answered for certain.
	Doubt func(why string)
}

// Ledger remembers for which objects a scenario's cloud calls were made. It has no lock: use it
// only from the goroutine that the scheduler lets run.
type Ledger struct {
	options  Options
	creators map[fakecloud.Caller]object.Key
	// clusters remembers each object's cluster, which it may stop naming.
	clusters map[object.Key]string
	// servers holds every server that the cloud has had, as it last was, oldest first.
	servers []fakecloud.Resource
}

// NewLedger returns an empty ledger.
func NewLedger(options Options) *Ledger {
	return &Ledger{options: options, creators: map[fakecloud.Caller]object.Key{}, clusters: map[object.Key]string{}}
}

// NoteChange must see every change of an object.
func (l *Ledger) NoteChange(change stored.Change) {
	if change.New == nil {
		return
	}
	if cluster := object.ClusterName(change.New); cluster != "" {
		l.clusters[change.Key] = cluster
	}
}

// NoteResource must see every change of a resource.
func (l *Ledger) NoteResource(r fakecloud.Resource) {
	if !r.Traits().Server {
		return
	}
	at := slices.IndexFunc(l.servers, func(known fakecloud.Resource) bool { return known.Ref == r.Ref })
	if at < 0 {
		l.servers = append(l.servers, r)
	} else {
		l.servers[at] = r
	}
}

// ClusterOf returns the name of the Cluster that an object is or was in, or "".
func (l *Ledger) ClusterOf(key object.Key) string { return l.clusters[key] }

// CallerFor returns the caller under which calls count as made for an object, which need
// not exist yet. An empty cluster means the one that it is known to be in, if any.
func (l *Ledger) CallerFor(key object.Key, cluster string) fakecloud.Caller {
	caller := fakecloud.Caller{Kind: key.Kind, Namespace: key.Namespace, Name: key.Name, Cluster: cmp.Or(cluster, l.clusters[key])}
	if l.options.ClaimFor(key.GroupKind()) != nil {
		l.creators[caller] = key
	}
	return caller
}

// Creator returns the object that a resource was made for, if that is one of the operator's.
func (l *Ledger) Creator(r fakecloud.Resource) (object.Key, bool) {
	key, known := l.creators[r.MadeFor]
	return key, known
}

// Of says whom a resource belongs to.
func (l *Ledger) Of(r fakecloud.Resource) Ownership {
	creator, known := l.Creator(r)
	if !known {
		creator = object.Key{Kind: r.MadeFor.Kind, Namespace: r.MadeFor.Namespace, Name: r.MadeFor.Name}
		return Ownership{Creator: creator, Owner: creator}
	}
	claim := l.options.ClaimFor(creator.GroupKind())(r, l.options.Last(creator))
	o := Ownership{Creator: creator, Owner: creator, Role: claim.Role, Retained: claim.Retained}
	cluster := l.options.Last(object.ClusterKey(r.MadeFor.Namespace, r.MadeFor.Cluster))
	if claim.ClusterWide && cluster != nil {
		o.Owner, _ = object.Infrastructure(cluster)
	}
	return o
}
