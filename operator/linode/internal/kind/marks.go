package kind

import (
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/names"
)

// The lengths of the tags that Linode takes.
const (
	minTag = 3
	maxTag = 50
)

// Label returns the label of an object's cloud resource. Labels are unique in an account, so Linode itself refuses a
// second create for the same object. 32 characters suit every kind of resource.
func Label(obj client.Object) string {
	return names.Unique(obj.GetNamespace(), obj.GetName(), 32)
}

// OwnerTag returns the tag that marks a resource as this object's.
func OwnerTag(obj client.Object) string {
	const prefix = "owner:"
	return prefix + names.Shorten(obj.GetNamespace()+"/"+obj.GetName(), maxTag-len(prefix))
}

// ClusterTag returns the tag that a LinodeCluster's instances share, unless its name cannot be one.
func ClusterTag(cluster client.Object) (tag string, ok bool) {
	name := cluster.GetName()
	return name, len(name) >= minTag && len(name) <= maxTag
}

// Marked reports whether a resource that the spec names by ID was made for obj.
// Either mark will do, since people edit both in the console.
func Marked(obj client.Object, label string, tags []string) bool {
	return label == Label(obj) || slices.Contains(tags, OwnerTag(obj))
}

// Ledger is an annotation that lists the parts an object has made of a kind that can carry no mark, such as ports and
// DNS records. An entry is stored before the part is created, and survives a move.
type Ledger string

// The ledgers.
const (
	Ports   Ledger = "linode.infrastructure.cluster.x-k8s.io/created-ports"
	Records Ledger = "linode.infrastructure.cluster.x-k8s.io/created-records"
	Subnets Ledger = "linode.infrastructure.cluster.x-k8s.io/created-subnets"
	// Buckets has the name of a LinodeObjectStorageBucket's own bucket.
	Buckets Ledger = "linode.infrastructure.cluster.x-k8s.io/created-bucket"
	// Uploads has the Secrets, as NAMESPACE/NAME, of the object stores that may hold a machine's bootstrap data.
	Uploads Ledger = "linode.infrastructure.cluster.x-k8s.io/created-bootstrap-data"
	// RefusedUploads has those of them that have turned down every upload so far.
	RefusedUploads Ledger = "linode.infrastructure.cluster.x-k8s.io/refused-bootstrap-data"
	// DeletedUploads has those from which the data has been deleted.
	DeletedUploads Ledger = "linode.infrastructure.cluster.x-k8s.io/deleted-bootstrap-data"
)

// Entries returns the entries, sorted.
func (l Ledger) Entries(obj client.Object) []string {
	return strings.Fields(obj.GetAnnotations()[string(l)])
}

// Has reports whether the entry is listed.
func (l Ledger) Has(obj client.Object, entry string) bool {
	return slices.Contains(l.Entries(obj), entry)
}

// Add lists the entry.
func (l Ledger) Add(obj client.Object, entry string) {
	l.write(obj, append(l.Entries(obj), entry))
}

// Keep drops the entries that keep turns down.
func (l Ledger) Keep(obj client.Object, keep func(entry string) bool) {
	l.write(obj, slices.DeleteFunc(l.Entries(obj), func(entry string) bool { return !keep(entry) }))
}

func (l Ledger) write(obj client.Object, entries []string) {
	annotations := obj.GetAnnotations()
	if len(entries) == 0 {
		delete(annotations, string(l))
	} else {
		if annotations == nil {
			annotations = map[string]string{}
		}
		slices.Sort(entries)
		annotations[string(l)] = strings.Join(slices.Compact(entries), " ")
	}
	obj.SetAnnotations(annotations)
}
