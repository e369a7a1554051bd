package world

import (
	"context"
	"fmt"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/trace"
)

// Kind is one version of a kind that the API server serves.
type Kind = apiserver.Kind

// Kinds returns every kind, each with its preferred version first.
func (a *API) Kinds() []Kind { return a.server.Kinds.All() }

// Kind returns the preferred version of a kind.
func (a *API) Kind(kind schema.GroupKind) (Kind, bool) { return a.server.Kinds.Find(kind) }

// Client writes as the scenario, an administrator. A write is in Get and the trace when it returns.
func (a *API) Client() client.Client { return a.client }

// Get returns a stored object, or nil. It is shared: read only.
func (a *API) Get(key object.Key) *unstructured.Unstructured { return a.store.Get(key) }

// Last is Get, but for an object that is gone it returns its last state.
func (a *API) Last(key object.Key) *unstructured.Unstructured { return a.store.Last(key) }

// List returns the stored objects of a kind, by namespace and name. They are shared: read only.
func (a *API) List(kind schema.GroupKind) []*unstructured.Unstructured { return a.store.List(kind) }

// Keys returns the key of every stored object, sorted.
func (a *API) Keys() []object.Key { return a.store.Keys() }

// AddCRD installs a CRD for the rest of the scenario.
func (a *API) AddCRD(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition) error {
	if a.server.Offers(crd.Name) {
		return fmt.Errorf("the CRD %s is always installed, and a scenario cannot replace it: leave it out", crd.Name)
	}
	if err := a.server.AddCRD(ctx, crd); err != nil {
		return err
	}
	// How it came to be established is the API server's business, and varies.
	if _, err := a.server.Sync(ctx, 0); err != nil {
		return a.world.breakDown(err)
	}
	a.view.follow()
	a.record(&trace.Entry{Type: trace.Write, Actor: trace.Scenario, Text: "create",
		Object: object.NewKey(apiextensionsv1.Kind("CustomResourceDefinition"), "", crd.Name)})
	return nil
}

// recordChange puts a change, and each condition that it changed, into the trace.
func (a *API) recordChange(actor trace.Actor, change object.Change) {
	if change.New != nil {
		if cluster := object.ClusterName(change.New); cluster != "" {
			a.world.clusterOf[change.Key] = cluster
		}
	}
	a.record(&trace.Entry{Type: trace.Change, Actor: actor, Object: change.Key, Change: &change, Text: change.What()})
	for _, condition := range object.Conditions(change.New) {
		if before, _ := object.FindCondition(change.Old, condition.Type); before != condition {
			a.record(&trace.Entry{Type: trace.Condition, Actor: actor, Object: change.Key, Condition: &condition})
		}
	}
}
