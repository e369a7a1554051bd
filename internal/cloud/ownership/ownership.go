package ownership

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
)

// Claim says what a resource is to the object that it was made for. With the
// zero value, an object may have one resource of the kind, which must go with it.
type Claim struct {
	// Role tells apart the resources of one kind that an object may have.
	Role string
	// ClusterWide marks a resource that belongs to the whole cluster, whichever object made it.
	ClusterWide bool
	// Retained marks a resource that a spec says to keep.
	Retained bool
}

// A ClaimFunc gives the claim to a resource. It gets the creator as it is, or last was.
type ClaimFunc func(resource fakecloud.Resource, creator *unstructured.Unstructured) Claim

// DefaultClaim is the ClaimFunc of a cloud that has none of its own.
func DefaultClaim(fakecloud.Resource, *unstructured.Unstructured) Claim { return Claim{} }

// Ownership says whom a resource belongs to, and as what.
type Ownership struct {
	// Creator is the object whose reconcile created the resource.
	Creator object.Key
	// Owner is the Creator, or the infrastructure cluster for what belongs to the whole cluster.
	Owner object.Key
	// Role is what the resource is for. An owner has one resource in each.
	Role string
	// Retained is true when a spec says that it outlives its owner.
	Retained bool
}

// MadeByOperator reports whether the operator is held to account for a resource.
func MadeByOperator(r fakecloud.Resource) bool {
	return r.Origin == fakecloud.ByCall && r.MadeFor != (fakecloud.Caller{}) && !r.Traits().Unowned
}

// HoldsMachines reports whether objects of a kind stand for a group of Machines.
func HoldsMachines(kind schema.GroupKind) bool {
	groups := []schema.GroupKind{object.CoreKind("MachineDeployment"), object.CoreKind("MachineSet"), object.CoreKind("MachinePool")}
	return slices.Contains(groups, kind) || strings.HasSuffix(kind.Kind, "ControlPlane")
}
