package world

import (
	"context"
	"io/fs"
	"net/http"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/clock"
)

// Family is a group of controllers that share CRDs and one RBAC role.
type Family struct {
	Name        string
	AddToScheme func(*runtime.Scheme) error
	// Config holds the family's ClusterRoles as rbac/*.yaml, and any CRDs of its own as crd/*.yaml.
	// It may hold validating webhooks in webhook/manifests.yaml; its Member is then an Admitter.
	// Validating admission policies for its CRDs, with their bindings, go in policy/*.yaml.
	Config fs.FS
	// StandIns holds, as crd/*.yaml, the CRDs of other projects that the family works with. Unset means none.
	// One with the annotation seatrial.dev/fields-from-go-type gets the fields of its type in the scheme, and no others.
	StandIns fs.FS
	// Remote is a second API server that the family works with. Unset means none.
	Remote *Remote
	// Outside runs in place of the Member's controllers. Unset means that those run. One family at most may have it.
	Outside *Outside
	// Join adds the family's fake to a scenario's cloud. It runs for every
	// scenario, whether or not that uses the family, so it should do little.
	Join func(*fakecloud.Cloud) Member
}

// Remote is a second API server. It starts only when a scenario uses it.
type Remote struct {
	// Name is what steps call it, and Home what they then call the usual one.
	Name, Home string
	// Config and StandIns are as in Family, for this API server.
	Config, StandIns fs.FS
}

// Member is a family within one scenario.
type Member interface {
	// Setup adds new controllers to a manager. It runs once an object of one of
	// the family's kinds exists, and again whenever the operator starts.
	Setup(context.Context, manager.Manager, Environment) error
	// Claim says what a resource is to the object it was made for, which is
	// given as it last was.
	Claim(resource fakecloud.Resource, maker *unstructured.Unstructured) Claim
}

// Environment is what controllers must use to keep in step with the scenario.
type Environment struct {
	Clock clock.Clock
	// Jitter returns seeded numbers in [0, 1).
	Jitter func() float64
	// Transport reaches the fake cloud, and nothing beyond this machine.
	Transport http.RoundTripper
	// WatchFilter is the label value to confine the controllers to. Unset means none.
	WatchFilter string
	// Remote is the way to Family.Remote, if there is one.
	Remote cluster.Cluster
}

// Claim tells the invariants about a resource. With the zero value, an object
// may have one resource of the kind, which must go with it.
type Claim struct {
	// Role tells apart the resources of one kind that an object may have.
	Role string
	// ClusterWide marks a resource that belongs to the whole cluster, whichever object made it.
	ClusterWide bool
	// Retained marks a resource that a spec says to keep.
	Retained bool
}
