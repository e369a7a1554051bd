package linode

import (
	"cmp"
	"math"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

type page struct {
	Data    many[any] `json:"data"`
	Page    int       `json:"page"`
	Pages   int       `json:"pages"`
	Results int       `json:"results"`
}

// pageOf filters and orders the items as X-Filter says, and cuts out the page asked for.
func pageOf[T any](r *fakecloud.Request, items []T, filterable ...string) (page, error) {
	query := r.URL.Query()
	// Anything but a number becomes zero, which is out of range.
	number, _ := strconv.Atoi(cmp.Or(query.Get("page"), "1"))
	size, _ := strconv.Atoi(cmp.Or(query.Get("page_size"), "100"))
	f, err := parseFilter(r.Header.Get("X-Filter"), filterable)
	if err = cmp.Or(between("page", number, 1, math.MaxInt32), between("page_size", size, 25, 500), err); err != nil {
		return page{}, err
	}
	all := make([]any, len(items))
	for i, item := range items {
		all[i] = onTheWire(item)
	}
	all = f.apply(all)
	size = r.PageSize(size)
	first := min((number-1)*size, len(all))
	return page{
		Data: all[first:min(first+size, len(all))], Page: number, Pages: max(1, (len(all)+size-1)/size), Results: len(all),
	}, nil
}

func paged[T any](r *fakecloud.Request, items []T, filterable ...string) (fakecloud.Reply, error) {
	p, err := pageOf(r, items, filterable...)
	if err != nil {
		return fakecloud.Reply{}, err
	}
	return ok(p)
}

func list[T any](t *fakecloud.Table[T], filterable ...string) fakecloud.Handler {
	return func(r *fakecloud.Request) (fakecloud.Reply, error) {
		return paged(r, fakecloud.Views(t.Where(nil)), filterable...)
	}
}

func listIn[P, T any](parent fakecloud.Finder[P], t *fakecloud.Table[T], filterable ...string) fakecloud.Handler {
	return parent.Then(func(r *fakecloud.Request, p *fakecloud.Item[P]) (fakecloud.Reply, error) {
		return paged(r, fakecloud.Views(t.ChildrenOf(p.Entry)), filterable...)
	})
}
