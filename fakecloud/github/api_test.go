package github_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	sdk "github.com/google/go-github/v82/github"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/fakecloud/github"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

const owner, repo = github.Owner, github.Repository

func TestTheManualListsEveryRoute(t *testing.T) {
	ft.CheckManual(t, github.New(fakecloud.New(fakecloud.Options{})).Routes())
}

type fixture struct {
	*ft.World
	*github.API
	t    *testing.T
	http *http.Client
}

func start(t *testing.T) fixture {
	w := ft.NewWorld(t, fakecloud.Options{Seed: 1})
	return fixture{w, github.New(w.Cloud), t, &http.Client{Transport: &http.Transport{}}}
}

// as takes a token, or "" for anonymous access.
func (f fixture) as(token string) *sdk.Client {
	client := sdk.NewClient(f.http)
	if token != "" {
		client = client.WithAuthToken(token)
	}
	client.BaseURL, client.DisableRateLimitCheck = ft.OK(url.Parse(ft.OK(f.URL())(f.t)+"/"))(f.t), true
	return client
}

func (f fixture) list(token string, page sdk.ListOptions) (tags []string, reply *sdk.Response, err error) {
	releases, reply, err := f.as(token).Repositories.ListReleases(f.t.Context(), owner, repo, &page)
	for _, release := range releases {
		tags = append(tags, release.GetTagName())
	}
	return tags, reply, err
}

func TestAccess(t *testing.T) {
	f := start(t)
	found, _, err := f.as("").Repositories.Get(t.Context(), "Example", repo)
	ft.NoError(t, err)
	ft.Equal(t, found.GetFullName(), "example/cluster-stacks")
	_, _, err = f.as("").Repositories.Get(t.Context(), owner, "other")
	ft.Fails(t, err, "404 Not Found")
	_, _, err = f.as("mistyped").Repositories.Get(t.Context(), owner, repo)
	ft.Fails(t, err, "401 Bad credentials")
}

func TestPaging(t *testing.T) {
	f := start(t)
	for i := range 105 {
		f.Publish(github.Release{Tag: fmt.Sprint("v", i+1)})
	}
	for page, want := range map[sdk.ListOptions]string{
		{}:                      "30 [v105], first 0 prev 0 next 2 last 4",
		{Page: 2}:               "30 [v75], first 1 prev 1 next 3 last 4",
		{Page: 4}:               "15 [v15], first 1 prev 3 next 0 last 0",
		{Page: 5}:               "0 [], first 1 prev 4 next 0 last 0",
		{PerPage: 1000}:         "100 [v105], first 0 prev 0 next 2 last 2",
		{Page: 2, PerPage: 100}: "5 [v5], first 1 prev 1 next 0 last 0",
	} {
		tags, r, err := f.list("", page)
		ft.NoError(t, err)
		ft.Equal(t, fmt.Sprintf("%d %v, first %d prev %d next %d last %d", len(tags), tags[:min(1, len(tags))], r.FirstPage, r.PrevPage, r.NextPage, r.LastPage), want)
	}
	f.LastCallWas("list release")
}

func TestADraftShowsOnlyInTheListAndOnlyToAToken(t *testing.T) {
	f := start(t)
	f.Publish(github.Release{Tag: "v1"})
	f.Publish(github.Release{Tag: "v2", Draft: true})
	token := f.NewToken()
	for who, want := range map[string][]string{"": {"v1"}, token: {"v2", "v1"}} {
		tags, _, err := f.list(who, sdk.ListOptions{})
		ft.NoError(t, err)
		ft.Equal(t, tags, want)
	}
	_, _, err := f.as(token).Repositories.GetReleaseByTag(t.Context(), owner, repo, "v2")
	ft.Fails(t, err, "404")
}

func TestAnAssetRedirectsToAHostThatRefusesTheToken(t *testing.T) {
	f := start(t)
	f.Publish(github.Release{Tag: "v1", Title: new("replaced")})
	f.Publish(github.Release{Tag: "v1", Assets: map[string][]byte{"a.yaml": []byte("text")}})
	ft.Equal(t, f.Names(fakecloud.Release), []string{"v1"})
	client := f.as(f.NewToken())
	release, _, err := client.Repositories.GetReleaseByTag(t.Context(), owner, repo, "v1")
	ft.NoError(t, err)
	ft.Equal(t, release.Name, nil)
	asset, _, err := client.Repositories.GetReleaseAsset(t.Context(), owner, repo, release.Assets[0].GetID())
	ft.NoError(t, err)
	ft.Equal(t, fmt.Sprintf("%s %d", asset.GetName(), asset.GetSize()), "a.yaml 4")

	download := func(id int64, follow *http.Client) (string, error) {
		body, _, err := client.Repositories.DownloadReleaseAsset(t.Context(), owner, repo, id, follow)
		if err != nil {
			return "", err
		}
		content, err := io.ReadAll(body)
		return string(content), errors.Join(err, body.Close())
	}
	ft.Equal(t, ft.OK(download(asset.GetID(), f.http))(t), "text")
	f.LastCallWas("get release")
	ft.Equal(t, f.LastCall().Vendor, "GitHub storage")
	ft.Fails(t, ft.Err(download(asset.GetID(), client.Client())), "400")
	ft.Fails(t, ft.Err(download(999, f.http)), "404")
}

func TestRateLimits(t *testing.T) {
	f := start(t)
	for who, limit := range map[string]int{"": 60, f.NewToken(): 5000} {
		_, reply, err := f.list(who, sdk.ListOptions{})
		ft.NoError(t, err)
		ft.Equal(t, [3]int{reply.Rate.Limit, reply.Rate.Remaining, reply.Rate.Used}, [3]int{limit, limit - 1, 1})
	}

	f.Inject(fakecloud.Fault{Status: http.StatusTooManyRequests, Times: 1})
	_, reply, err := f.list("", sdk.ListOptions{})
	ft.Fails(t, err, "429")
	ft.Equal(t, reply.Header.Get("Retry-After"), "60")

	f.SetRateLimit(1, time.Minute)
	_, _, err = f.list("", sdk.ListOptions{})
	ft.NoError(t, err)
	_, reply, err = f.list("", sdk.ListOptions{})
	ft.Fails(t, err, "403 API rate limit exceeded")
	_, recognised := errors.AsType[*sdk.RateLimitError](err)
	ft.Equal(t, recognised, true)
	ft.Equal(t, reply.Rate.Remaining, 0)
	ft.Equal(t, reply.Rate.Reset.UTC(), ft.Start.Add(time.Minute))
	ft.Equal(t, reply.Header.Get("Retry-After"), "")
	f.Pass(time.Minute)
	_, _, err = f.list("", sdk.ListOptions{})
	ft.NoError(t, err)
}

func TestTheSDKTellsASecondaryLimitFromAMissingRight(t *testing.T) {
	f := start(t)
	for message, isLimit := range map[string]bool{"You have exceeded a secondary rate limit": true, "": false} {
		f.Inject(fakecloud.Fault{Status: http.StatusForbidden, Message: message, Times: 1})
		_, reply, err := f.list("", sdk.ListOptions{})
		_, recognised := errors.AsType[*sdk.AbuseRateLimitError](err)
		ft.Equal(t, recognised, isLimit)
		ft.Equal(t, reply.Header.Get("Retry-After"), "")
	}
}

func TestOnlyTheNewestThousandReleasesCanBeListed(t *testing.T) {
	f := start(t)
	for i := range 1000 {
		f.Publish(github.Release{Tag: fmt.Sprint("v", i+1)})
	}
	_, reply, err := f.list("", sdk.ListOptions{Page: 11, PerPage: 100})
	ft.NoError(t, err)
	ft.Equal(t, reply.NextPage, 0)

	f.Publish(github.Release{Tag: "v1001"})
	for _, last := range []sdk.ListOptions{{Page: 10, PerPage: 100}, {Page: 34, PerPage: 30}} {
		tags, _, err := f.list("", last)
		ft.NoError(t, err)
		ft.Equal(t, tags[len(tags)-1], "v2")
	}
	_, reply, err = f.list("", sdk.ListOptions{Page: 10, PerPage: 100})
	ft.NoError(t, err)
	_, _, err = f.list("", sdk.ListOptions{Page: reply.NextPage, PerPage: 100})
	ft.Fails(t, err, "422 Only the first 1000 results are available.")
	_, _, err = f.as("").Repositories.GetReleaseByTag(t.Context(), owner, repo, "v1")
	ft.NoError(t, err)
}

func TestEveryFormOfATokenIsTaken(t *testing.T) {
	f := start(t)
	token := f.NewToken()
	for _, header := range []string{"Bearer " + token, "token " + token, "Basic " + base64.StdEncoding.EncodeToString([]byte("me:"+token))} {
		request, reply := httptest.NewRequest(http.MethodGet, "/repos/example/cluster-stacks", nil), httptest.NewRecorder()
		request.Header.Set("Authorization", header)
		f.Handler().ServeHTTP(reply, request)
		ft.Equal(t, reply.Code, http.StatusOK)
		ft.Equal(t, reply.Header().Get("X-RateLimit-Limit"), "5000")
	}
}
