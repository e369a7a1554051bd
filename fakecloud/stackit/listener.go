package stackit

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
)

// Listeners have no routes. The table mirrors those inside each load balancer.

func (a *API) keepListeners() {
	a.listeners = fakecloud.NewTable(a.vendor, fakecloud.LoadBalancerPort, fakecloud.Behaviour[listener]{
		Summary: func(l *fakecloud.Item[listener]) fakecloud.Summary {
			return fakecloud.Summary{Name: cmp.Or(l.Data.DisplayName, l.Data.socket())}
		},
		Input:    reflect.TypeFor[listener](),
		Make:     a.makeListener,
		Changed:  a.listenerChanged,
		Removing: a.listenerRemoving,
	})
}

func (s *lbSpec) listenerIndex(like listener) int {
	return slices.IndexFunc(s.Listeners, func(l listener) bool { return l.identity() == like.identity() })
}

func (a *API) mirrorListeners(b *fakecloud.Item[loadBalancer]) {
	mirrored := map[string]bool{}
	for _, l := range a.listeners.ChildrenOf(b.Entry) {
		if i := b.Data.listenerIndex(l.Data); i >= 0 {
			l.Data, mirrored[l.Data.identity()] = b.Data.Listeners[i], true
		} else {
			l.Remove()
		}
	}
	for _, l := range b.Data.Listeners {
		if !mirrored[l.identity()] {
			a.listeners.Add(a.vendor.UUID("listener"), b.Entry, l)
		}
	}
}

func (a *API) setListeners(b *fakecloud.Item[loadBalancer], listeners []listener) error {
	spec := b.Data.lbSpec
	spec.Listeners = listeners
	if err := spec.normaliseListeners(); err != nil {
		return err
	}
	a.setSpec(b, spec)
	return nil
}

func (a *API) makeListener(d fakecloud.Draft) (*fakecloud.Item[listener], error) {
	l := listener{DisplayName: d.Name, Port: 80, Protocol: listenerProtocols[0]}
	b, err := a.balancers.Pick(d.Parent)
	if err = cmp.Or(d.Decode(&l), err); err != nil {
		return nil, err
	}
	if pools := b.Data.TargetPools; l.TargetPool == "" && len(pools) > 0 {
		l.TargetPool = pools[0].Name
	}
	if err := a.setListeners(b, append(slices.Clone(b.Data.Listeners), l)); err != nil {
		return nil, err
	}
	all := a.listeners.ChildrenOf(b.Entry)
	return all[len(all)-1], nil
}

func (a *API) listenerChanged(l *fakecloud.Item[listener], before listener) error {
	b := a.balancers.ParentOf(l.Entry)
	listeners := slices.Clone(b.Data.Listeners)
	listeners[b.Data.listenerIndex(before)] = l.Data
	return a.setListeners(b, listeners)
}

func (a *API) listenerRemoving(l *fakecloud.Item[listener]) {
	b := a.balancers.ParentOf(l.Entry)
	if i := b.Data.listenerIndex(l.Data); i >= 0 {
		b.Data.Listeners = slices.Delete(b.Data.Listeners, i, i+1)
		a.renewVersion(b)
	}
}
