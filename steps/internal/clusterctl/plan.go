package clusterctl

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	clusterctlv1 "sigs.k8s.io/cluster-api/cmd/clusterctl/api/v1alpha3"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/trace"
)

// A Plan says how the target of a move differs from its source. An object that is in neither list is in both clusters.
type Plan struct {
	// Moved are the objects that are made anew in the target, each after its owners.
	Moved []*unstructured.Unstructured
	// Left are the objects that the target lacks.
	Left []*unstructured.Unstructured
}

// source is the management cluster that a move starts from.
type source struct {
	// objects holds all that is stored, the CRDs too, in a fixed order.
	objects []*unstructured.Unstructured
	// ofProvider reports whether the CRD of a name came with a provider.
	ofProvider func(crd string) bool
	// installed holds the objects that were there before anyone used the cluster.
	installed sets.Set[types.UID]
}

// PlanMove returns the plan for a namespace, which is the least that clusterctl can move.
func PlanMove(s *script.Scene, namespace string) Plan {
	from := source{ofProvider: s.API.Server.Offers, installed: sets.New[types.UID]()}
	for _, key := range s.API.Store.Keys() {
		from.objects = append(from.objects, s.Get(key))
	}
	for _, e := range s.World.Trace.Outline() {
		if e.Type == trace.Step {
			break
		}
		if e.Type == trace.Change && e.Change.New != nil {
			from.installed.Insert(e.Change.New.GetUID())
		}
	}
	return from.plan(namespace)
}

func (s source) plan(namespace string) Plan {
	g := discover(s, namespace)
	moved := g.sequence()
	arriving := sets.New(moved...)
	shared := s.sharedWithOthers(namespace)
	plan := Plan{Moved: slices.DeleteFunc(moved, shared)}
	for _, o := range s.objects {
		_, custom := g.crds[o.GroupVersionKind().GroupKind()]
		// The cluster-scoped kinds of Kubernetes itself, such as CRDs and roles, are how a cluster is set up.
		content := custom || o.GetNamespace() != ""
		if content && !arriving.Has(o) && !shared(o) && !s.isInEveryCluster(o) {
			plan.Left = append(plan.Left, o)
		}
	}
	return plan
}

// isInEveryCluster reports whether the target would have an object like this one of its own.
func (s source) isInEveryCluster(o *unstructured.Unstructured) bool {
	kind := o.GetKind()
	return s.installed.Has(o.GetUID()) || hasLabel(o, clusterctlv1.ClusterctlLabel) || kind == "Event" || kind == "Lease"
}

// sharedWithOthers returns a test for the objects that the Clusters of other namespaces may need. One API
// server plays both source and target, so these must be left as they are for as long as there are such Clusters.
func (s source) sharedWithOthers(namespace string) func(*unstructured.Unstructured) bool {
	others := slices.DeleteFunc(slices.Clone(s.objects), func(o *unstructured.Unstructured) bool {
		return object.KeyOf(o).GroupKind() != clusterKind || o.GetNamespace() == namespace
	})
	classes := s.classesOf(others)
	return func(o *unstructured.Unstructured) bool {
		return len(others) > 0 && o.GetNamespace() != namespace || classes.Has(o)
	}
}
