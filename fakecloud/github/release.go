package github

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

// Release is something to publish.
type Release struct {
	Tag string
	// Title is the release's name. Unset means null.
	Title *string
	// Draft shows it only to a token, and only in the list.
	Draft bool
	// Assets holds the files by name. Unset means none.
	Assets map[string][]byte
}

type release struct {
	ID         int64   `json:"id"`
	Name       *string `json:"name"`
	TagName    string  `json:"tag_name"`
	Draft      bool    `json:"draft"`
	Prerelease bool    `json:"prerelease"`
	Assets     []asset `json:"assets"`
}

type asset struct {
	ID          int64  `json:"id"`
	Name        string `json:"name"`
	Size        int    `json:"size"`
	Digest      string `json:"digest"`
	DownloadURL string `json:"browser_download_url"`
}

func (a *API) serveReleases(api fakecloud.Router) {
	a.releases = fakecloud.NewTable(a.vendor, fakecloud.Release, fakecloud.Behaviour[release]{
		Summary: func(it *fakecloud.Item[release]) fakecloud.Summary { return fakecloud.Summary{Name: it.Data.TagName} },
	})
	const path = "GET /repos/{owner}/{repo}/releases"
	api.Handle(path, fakecloud.List, fakecloud.Release, a.listReleases)
	api.Handle(path+"/tags/{tag}", fakecloud.Get, fakecloud.Release, a.getRelease)
	api.Handle(path+"/assets/{id}", fakecloud.Get, fakecloud.Release, a.getAsset)
}

// Publish adds a release, in place of any with its tag.
func (a *API) Publish(r Release) {
	a.vendor.Do(func() {
		for _, old := range a.releases.Where(func(it *fakecloud.Item[release]) bool { return it.Data.TagName == r.Tag }) {
			old.Remove()
		}
		data := release{ID: a.nextID(), Name: r.Title, TagName: r.Tag, Draft: r.Draft, Assets: []asset{}}
		for _, name := range slices.Sorted(maps.Keys(r.Assets)) {
			data.Assets = append(data.Assets, asset{
				ID: a.nextID(), Name: name, Size: len(r.Assets[name]), Digest: a.storage.Put(r.Assets[name]),
				// The web site is not faked, so its address leads nowhere.
				DownloadURL: fmt.Sprintf("https://github.invalid/%s/%s/releases/download/%s/%s", Owner, Repository, r.Tag, name),
			})
		}
		a.releases.Add(strconv.FormatInt(data.ID, 10), nil, data)
	})
}

func (a *API) nextID() int64 {
	a.lastID++
	return a.lastID
}

// visible returns what the caller may see, the last published first.
func (a *API) visible(r *fakecloud.Request) []release {
	canPush := a.tokens[tokenOf(r)]
	found := fakecloud.Views(a.releases.Where(func(it *fakecloud.Item[release]) bool { return canPush || !it.Data.Draft }))
	slices.Reverse(found)
	return found
}

func (a *API) listReleases(r *fakecloud.Request) (fakecloud.Reply, error) {
	return paged(r, a.visible(r))
}

func (a *API) getRelease(r *fakecloud.Request) (fakecloud.Reply, error) {
	for _, found := range a.visible(r) {
		if found.TagName == r.PathValue("tag") && !found.Draft {
			return fakecloud.JSON(http.StatusOK, found), nil
		}
	}
	return fakecloud.Reply{}, usual(http.StatusNotFound)
}

func (a *API) getAsset(r *fakecloud.Request) (fakecloud.Reply, error) {
	for _, holder := range a.visible(r) {
		for _, found := range holder.Assets {
			switch {
			case strconv.FormatInt(found.ID, 10) != r.PathValue("id"):
			case r.Header.Get("Accept") == "application/octet-stream":
				return a.storage.Redirect(http.StatusFound, found.Digest), nil
			default:
				return fakecloud.JSON(http.StatusOK, found), nil
			}
		}
	}
	return fakecloud.Reply{}, usual(http.StatusNotFound)
}
