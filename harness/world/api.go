package world

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/gc"
	"github.com/seatrial/seatrial/internal/kube/store"
	"github.com/seatrial/seatrial/internal/trace"
)

// API is one of a world's API servers.
type API struct {
	world *World
	// site is its name. The management cluster's is empty.
	site      string
	server    *apiserver.Server
	store     *store.Store
	view      *view
	client    client.Client
	collector *gc.Collector
	faults    []*APIFault
	tripwires []*tripwire
	// watched holds the kinds that the operator has watched. World.mu guards it.
	watched []schema.GroupKind
}

// Site returns the API server that a Remote names, as its Name or its Home.
// A remote one starts now if it has not yet.
func (w *World) Site(name string) (*API, error) {
	for _, api := range w.apis {
		if api.site == name {
			return api, nil
		}
	}
	for _, family := range w.host.blueprint.families {
		switch remote := family.Remote; {
		case remote == nil:
		case remote.Home == name:
			return w.API, nil
		case remote.Name == name:
			api, err := w.open(name)
			if err != nil {
				return nil, w.breakDown(fmt.Errorf("starting the %s cluster: %w", name, err))
			}
			return api, nil
		}
	}
	return nil, fmt.Errorf("there is no %s cluster", name)
}

func (w *World) open(site string) (_ *API, err error) {
	a := &API{world: w, site: site}
	if a.server, err = w.host.server(w.ctx, site); err != nil {
		return nil, err
	}
	w.endIfDies(a.server.Alive())
	if a.store, err = a.server.Begin(w.ctx, w.clock.Now); err != nil {
		return nil, err
	}
	if a.client, err = a.newClient(trace.Scenario); err != nil {
		return nil, err
	}
	kubernetes, err := a.newClient(trace.Kubernetes)
	if err != nil {
		return nil, err
	}
	a.view, a.collector = newView(a.store, w.clock.Now), gc.New(site, a.store, kubernetes)
	w.apis = append(w.apis, a)
	return a, nil
}

// endIfDies leaves the scenario with no verdict if a control plane dies. With etcd gone, a request would wait a minute to fail.
func (w *World) endIfDies(alive context.Context) {
	release := context.AfterFunc(alive, func() {
		_ = w.breakDown(context.Cause(alive))
		w.cancel()
	})
	context.AfterFunc(w.ctx, func() { release() })
}

func (a *API) newClient(actor trace.Actor) (client.Client, error) {
	admin := a.server.Admin
	return client.New(admin.Config(a.transport(actor, admin)), client.Options{Scheme: a.world.host.blueprint.scheme, Mapper: a.server.Kinds})
}

func (a *API) record(e *trace.Entry) {
	e.Site = a.site
	a.world.Record(e)
}
