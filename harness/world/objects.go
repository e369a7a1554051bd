package world

import (
	"context"
	"fmt"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/internal/apiserver"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/trace"
)

// Kind is one version of a kind that the API server serves.
type Kind = apiserver.Kind

// Kinds returns every kind, each with its preferred version first.
func (w *World) Kinds() []Kind { return w.host.api.Kinds.All() }

// Kind returns the preferred version of a kind.
func (w *World) Kind(kind schema.GroupKind) (Kind, bool) { return w.host.api.Kinds.Find(kind) }

// Get returns a stored object, or nil. It is shared: read only.
func (w *World) Get(key object.Key) *unstructured.Unstructured { return w.store.Get(key) }

// Last is Get, but for an object that is gone it returns its last state.
func (w *World) Last(key object.Key) *unstructured.Unstructured { return w.store.Last(key) }

// List returns the stored objects of a kind, by namespace and name. They are shared: read only.
func (w *World) List(kind schema.GroupKind) []*unstructured.Unstructured { return w.store.List(kind) }

// AddCRD installs a CRD for the rest of the scenario.
func (w *World) AddCRD(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition) error {
	if w.host.api.Offers(crd.Name) {
		return fmt.Errorf("the CRD %s is always installed, and a scenario cannot replace it: leave it out", crd.Name)
	}
	if err := w.host.api.AddCRD(ctx, crd); err != nil {
		return err
	}
	// How it came to be established is the API server's business, and varies.
	if _, err := w.host.api.Sync(ctx); err != nil {
		return w.breakDown(err)
	}
	w.Record(&trace.Entry{Type: trace.Write, Actor: trace.Scenario, Text: "create",
		Object: object.NewKey(apiextensionsv1.Kind("CustomResourceDefinition"), "", crd.Name)})
	return nil
}

// recordChange puts a change, and each condition that it changed, into the trace.
func (w *World) recordChange(actor trace.Actor, change object.Change) {
	if change.New != nil {
		if cluster := object.ClusterName(change.New); cluster != "" {
			w.clusterOf[change.Key] = cluster
		}
	}
	w.Record(&trace.Entry{Type: trace.Change, Actor: actor, Object: change.Key, Change: &change, Text: change.What()})
	for _, condition := range object.Conditions(change.New) {
		if before, _ := object.FindCondition(change.Old, condition.Type); before != condition {
			w.Record(&trace.Entry{Type: trace.Condition, Actor: actor, Object: change.Key, Condition: &condition})
		}
	}
}
