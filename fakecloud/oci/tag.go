package oci

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

// tag is a release in the inventory.
type tag struct {
	Name     string   `json:"name"`
	Manifest manifest `json:"manifest"`
}

func (a *API) serveTags(repository fakecloud.Router) {
	a.tags = fakecloud.NewTable(a.vendor, fakecloud.Release, fakecloud.Behaviour[tag]{
		Summary: func(it *fakecloud.Item[tag]) fakecloud.Summary { return fakecloud.Summary{Name: it.Data.Name} },
	})
	repository.Handle("GET /tags/list", fakecloud.List, fakecloud.Release, a.listTags)
	repository.Handle("GET /manifests/{reference}", fakecloud.Get, fakecloud.Release, a.getManifest)
	repository.Handle("GET /blobs/{digest}", fakecloud.Get, fakecloud.Release, a.getBlob)
}

// Publish pushes files, by name, as a cluster stack. It moves the tag if that exists.
func (a *API) Publish(name string, files map[string][]byte) {
	a.vendor.Do(func() {
		data := tag{name, a.newManifest(files)}
		if old := a.tags.Get(name); old != nil {
			old.Data = data
			return
		}
		a.tags.Add(name, nil, data)
	})
}

func (a *API) listTags(r *fakecloud.Request) (fakecloud.Reply, error) {
	query, names := r.URL.Query(), []string{}
	for _, t := range fakecloud.Views(a.tags.Where(nil)) {
		if t.Name > query.Get("last") {
			names = append(names, t.Name)
		}
	}
	slices.Sort(names)
	size, err := strconv.Atoi(query.Get("n"))
	if err != nil || size < 0 {
		size = math.MaxInt
	}
	size = min(r.PageSize(size), len(names))
	reply := fakecloud.JSON(http.StatusOK, struct {
		Name string   `json:"name"`
		Tags []string `json:"tags"`
	}{Repository, names[:size]})
	if 0 < size && size < len(names) {
		next := url.Values{"n": {strconv.Itoa(size)}, "last": {names[size-1]}}
		reply.Header.Set("Link", fmt.Sprintf(`<%s?%s>; rel="next"`, r.URL.EscapedPath(), next.Encode()))
	}
	return reply, nil
}
