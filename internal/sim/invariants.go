package sim

import (
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/trace"
)

// invariants returns every invariant, in the form that suits what can be seen of the operator.
func (w *World) invariants() []invariant.Invariant {
	external := externalState{state{w}, time.Now()}
	all := invariant.Exact(state{w})
	if !w.Blueprint.Operator.Traits().Exact {
		all = invariant.Inferred(external)
	}
	if w.Blueprint.MakesObjects {
		return invariant.AboutObjects(all, external)
	}
	return all
}

// Doubled is invariant.Doubled for the world as it is.
func (w *World) Doubled() error { return invariant.Doubled(state{w}) }

// state is an invariant.State.
type state struct{ world *World }

func (s state) Get(key object.Key) *unstructured.Unstructured {
	return s.world.APIServers.Home.Store.Get(key)
}

func (s state) Last(key object.Key) *unstructured.Unstructured {
	return s.world.APIServers.Home.Store.Last(key)
}

func (s state) Seen(key object.Key) *unstructured.Unstructured {
	return s.world.APIServers.Home.View.Store.Get(key)
}

func (s state) Cloud() *fakecloud.Cloud                            { return s.world.Cloud.Cloud }
func (s state) Trace() *trace.Trace                                { return s.world.Trace }
func (s state) Ownership(r fakecloud.Resource) ownership.Ownership { return s.world.Owners.Of(r) }

// externalState is an invariant.ObjectState.
type externalState struct {
	state
	began time.Time
}

func (s externalState) Objects() (objects []*unstructured.Unstructured) {
	for _, f := range s.world.Blueprint.families {
		objects = append(objects, ownership.Candidates(s.world.APIServers.Home.Store, f.kinds)...)
	}
	return objects
}

func (s externalState) Reconciling() object.Key {
	actor, key := s.world.Loop.Current.Subject()
	if actor != trace.Operator {
		return object.Key{}
	}
	return key
}

func (s externalState) Wall() time.Duration    { return time.Since(s.began) }
func (s externalState) Doubt(name, why string) { s.world.Judge.Doubt(name, why) }
