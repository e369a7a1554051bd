package stackit

import (
	"cmp"
	"net"
	"net/http"
	"reflect"
	"slices"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

// The vendor keeps targets inside their load balancer, and so does the fake.
// The table mirrors them, with the pool's name as each one's scope.

func (a *API) serveTargetPools(lb fakecloud.Router) {
	a.targets = fakecloud.NewTable(a.vendor, fakecloud.LoadBalancerTarget, fakecloud.Behaviour[target]{
		Summary: func(t *fakecloud.Item[target]) fakecloud.Summary {
			_, pool := a.poolOf(t)
			return fakecloud.Summary{Name: t.Data.DisplayName, Address: net.JoinHostPort(t.Data.IP, strconv.Itoa(pool.TargetPort))}
		},
		Input:    reflect.TypeFor[targetDraft](),
		Make:     a.makeTarget,
		Changed:  a.targetChanged,
		Removing: a.targetRemoving,
	})
	lb.Handle("PUT /load-balancers/{name}/target-pools/{pool}", fakecloud.Update, fakecloud.LoadBalancerTarget,
		a.byName().Then(a.updateTargetPool))
}

func (a *API) updateTargetPool(r *fakecloud.Request, b *fakecloud.Item[loadBalancer]) (fakecloud.Reply, error) {
	name := r.PathValue("pool")
	i := b.Data.poolIndex(name)
	if i < 0 {
		return fakecloud.Reply{}, notFound("target pool", name)
	}
	pool := targetPool{Name: name}
	if err := cmp.Or(r.Decode(&pool), pool.check()); err != nil {
		return fakecloud.Reply{}, err
	}
	if pool.Name != name {
		return fakecloud.Reply{}, invalid("target pool %s cannot be renamed", name)
	}
	if err := a.targets.NeedRoom(len(pool.Targets) - len(b.Data.TargetPools[i].Targets)); err != nil {
		return fakecloud.Reply{}, err
	}
	a.setPool(b, i, pool)
	return fakecloud.JSON(http.StatusOK, pool), nil
}

func (a *API) setPool(b *fakecloud.Item[loadBalancer], i int, pool targetPool) {
	spec := b.Data.lbSpec
	spec.TargetPools = slices.Clone(spec.TargetPools)
	spec.TargetPools[i] = pool
	a.setSpec(b, spec)
}

func (a *API) mirrorTargets(b *fakecloud.Item[loadBalancer]) {
	type member struct {
		pool string
		target
	}
	mirrored := map[member]bool{}
	for _, t := range a.targets.ChildrenOf(b.Entry) {
		if _, pool := a.poolOf(t); slices.Contains(pool.Targets, t.Data) {
			mirrored[member{t.Scope, t.Data}] = true
		} else {
			t.Remove()
		}
	}
	for _, pool := range b.Data.TargetPools {
		for _, t := range pool.Targets {
			if !mirrored[member{pool.Name, t}] {
				a.targets.Add(a.vendor.UUID("target"), b.Entry, t).Scope = pool.Name
			}
		}
	}
}

// poolOf returns an empty pool if the target's own is gone.
func (a *API) poolOf(t *fakecloud.Item[target]) (*fakecloud.Item[loadBalancer], *targetPool) {
	b := a.balancers.ParentOf(t.Entry)
	if i := b.Data.poolIndex(t.Scope); i >= 0 {
		return b, &b.Data.TargetPools[i]
	}
	return b, &targetPool{}
}

type targetDraft struct {
	target
	// TargetPool names the pool. Unset means the first.
	TargetPool string `json:"targetPool"`
}

func (a *API) makeTarget(d fakecloud.Draft) (*fakecloud.Item[target], error) {
	req := targetDraft{target: target{DisplayName: d.Name}}
	b, err := a.balancers.Pick(d.Parent)
	if err = cmp.Or(d.Decode(&req), err); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(b.Data.TargetPools, func(p targetPool) bool { return req.TargetPool == "" || p.Name == req.TargetPool })
	if i < 0 {
		return nil, invalid("load balancer %s has no such target pool", b.Data.Name)
	}
	if req.IP == "" {
		req.IP, _ = a.leasePrivate(b.Entry)
	}
	pool := b.Data.TargetPools[i]
	pool.Targets = append(slices.Clone(pool.Targets), req.target)
	if err := pool.check(); err != nil {
		return nil, err
	}
	a.setPool(b, i, pool)
	all := a.targets.ChildrenOf(b.Entry)
	return all[len(all)-1], nil
}

func (a *API) targetChanged(t *fakecloud.Item[target], before target) error {
	b, pool := a.poolOf(t)
	changed := *pool
	changed.Targets = slices.Clone(pool.Targets)
	changed.Targets[slices.Index(pool.Targets, before)] = t.Data
	if err := changed.check(); err != nil {
		return err
	}
	a.setPool(b, b.Data.poolIndex(pool.Name), changed)
	return nil
}

func (a *API) targetRemoving(t *fakecloud.Item[target]) {
	b, pool := a.poolOf(t)
	if i := slices.Index(pool.Targets, t.Data); i >= 0 {
		pool.Targets = slices.Delete(pool.Targets, i, i+1)
		a.renewVersion(b)
	}
}
