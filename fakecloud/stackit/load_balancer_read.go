package stackit

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

func (a *API) getLoadBalancer(_ *fakecloud.Request, b *fakecloud.Item[loadBalancer]) (fakecloud.Reply, error) {
	return fakecloud.JSON(http.StatusOK, a.asRead(b)), nil
}

// listLoadBalancers pages in order of name. A page's ID is its first name.
func (a *API) listLoadBalancers(r *fakecloud.Request) (fakecloud.Reply, error) {
	if a.balancersDisabled {
		return fakecloud.Reply{}, fakecloud.Errorf(http.StatusForbidden, "Service not enabled")
	}
	query := r.URL.Query()
	size, err := strconv.Atoi(cmp.Or(query.Get("pageSize"), strconv.Itoa(defaultPageSize)))
	if err != nil || size < 1 || size > maxPageSize {
		return fakecloud.Reply{}, invalid("pageSize must be from 1 to %d", maxPageSize)
	}
	var all []loadBalancer
	for _, b := range inRegion(a.balancers, r) {
		all = append(all, a.asRead(b))
	}
	slices.SortFunc(all, func(x, y loadBalancer) int { return cmp.Compare(x.Name, y.Name) })
	if first := query.Get("pageId"); first != "" {
		i := slices.IndexFunc(all, func(b loadBalancer) bool { return b.Name == first })
		if i < 0 {
			return fakecloud.Reply{}, fakecloud.Errorf(http.StatusGone, "page %s has expired", first)
		}
		all = all[i:]
	}
	page := struct {
		LoadBalancers []loadBalancer `json:"loadBalancers,omitempty"`
		NextPageID    string         `json:"nextPageId,omitempty"`
	}{LoadBalancers: all}
	size = r.PageSize(size)
	if len(all) > size {
		page.LoadBalancers, page.NextPageID = all[:size], all[size].Name
	}
	return fakecloud.JSON(http.StatusOK, page), nil
}

// asRead returns a load balancer with the listeners and targets that a read can
// find in their tables, which is all of them unless the cloud hides new ones.
func (a *API) asRead(b *fakecloud.Item[loadBalancer]) loadBalancer {
	view, listeners, targets := b.View(), a.listeners.ChildrenOf(b.Entry), a.targets.ChildrenOf(b.Entry)
	view.Listeners = slices.DeleteFunc(slices.Clone(view.Listeners), func(l listener) bool {
		return !slices.ContainsFunc(listeners, func(found *fakecloud.Item[listener]) bool { return found.Data.identity() == l.identity() })
	})
	view.TargetPools = slices.Clone(view.TargetPools)
	for i, pool := range view.TargetPools {
		view.TargetPools[i].Targets = slices.DeleteFunc(slices.Clone(pool.Targets), func(t target) bool {
			return !slices.ContainsFunc(targets, func(found *fakecloud.Item[target]) bool { return found.Scope == pool.Name && found.Data == t })
		})
	}
	return view
}
