package source

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v82/github"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// GitHub holds the settings of clusterstack.GitHub.
type GitHub struct{ URL, Owner, Repository, Token string }

type gitHubSource struct {
	GitHub
	caller *caller
	base   *url.URL
	http   *http.Client
}

// NewGitHub makes no request. The options must have their defaults.
func NewGitHub(shared operator.Options, settings GitHub) Source {
	if settings.Owner == "" || settings.Repository == "" {
		return Misconfigured("GitHub needs an owner and a repository (GIT_ORG_NAME and GIT_REPOSITORY_NAME)")
	}
	base, err := url.Parse(strings.TrimRight(cmp.Or(settings.URL, "https://api.github.com"), "/") + "/")
	if err != nil || base.Host == "" {
		return Misconfigured("the URL of GitHub's API must be like https://api.github.com")
	}
	shared.Transport = gitHubTransport{next: shared.Transport, api: base, token: settings.Token}
	calls := cloud.NewCaller(shared, "github", explainGitHub).LimitedBy403()
	limited := &caller{calls: calls, clock: shared.Clock, impliedBreak: secondaryLimitBreak}
	return &gitHubSource{settings, limited, base, &http.Client{Transport: calls.Transport()}}
}

// secondaryLimitBreak is the minute that GitHub asks for when a rate limit comes with no time.
// Only the message tells such a 403 from a missing right; older servers call the limit abuse detection.
func secondaryLimitBreak(refusal *cloud.Error) time.Duration {
	speaksOfLimit := cloud.Says(refusal, "rate limit") || cloud.Says(refusal, "abuse detection")
	if refusal.Status == http.StatusTooManyRequests || refusal.Status == http.StatusForbidden && speaksOfLimit {
		return time.Minute
	}
	return 0
}

// repositories returns a client for one call, because a download changes the client's redirect policy.
func (s *gitHubSource) repositories() *github.RepositoriesService {
	client := github.NewClient(s.http)
	client.BaseURL, client.DisableRateLimitCheck = s.base, true
	return client.Repositories
}

func (s *gitHubSource) List(ctx context.Context) ([]string, error) {
	var tags []string
	page := github.ListOptions{Page: 1, PerPage: 100}
	for range maxPages {
		next, err := call(ctx, s.caller, listReleases, func(ctx context.Context) (int, error) {
			releases, reply, err := s.repositories().ListReleases(ctx, s.Owner, s.Repository, &page)
			if err != nil {
				return 0, err
			}
			for _, release := range releases {
				if !release.GetDraft() {
					tags = append(tags, release.GetTagName())
				}
			}
			return reply.NextPage, nil
		})
		failure, refused := errors.AsType[*cloud.Error](err)
		if refused && failure.Status == http.StatusUnprocessableEntity && page.Page > 1 {
			// This is how GitHub answers a request for a page beyond the most results that it serves.
			break
		}
		if err != nil {
			return nil, err
		}
		if next == 0 {
			return tags, nil
		}
		page.Page = next
	}
	return tags, ErrCapped
}

func (s *gitHubSource) Assets(ctx context.Context, tag string) (map[string]Asset, error) {
	release, err := call(ctx, s.caller, getRelease, func(ctx context.Context) (*github.RepositoryRelease, error) {
		release, _, err := s.repositories().GetReleaseByTag(ctx, s.Owner, s.Repository, tag)
		return release, err
	})
	if err != nil {
		return nil, err
	}
	assets := map[string]Asset{}
	for _, asset := range release.Assets {
		assets[asset.GetName()] = bounded(int64(asset.GetSize()), s.asset(asset.GetID()))
	}
	return assets, nil
}

func (s *gitHubSource) asset(id int64) Asset {
	return func(ctx context.Context) ([]byte, error) {
		return call(ctx, s.caller, getAsset, func(ctx context.Context) ([]byte, error) {
			body, _, err := s.repositories().DownloadReleaseAsset(ctx, s.Owner, s.Repository, id, s.http)
			if err != nil {
				return nil, err
			}
			return drain(body)
		})
	}
}

func explainGitHub(body []byte) string {
	var refusal struct{ Message string }
	_ = json.Unmarshal(body, &refusal) // The status alone will do.
	return refusal.Message
}

// gitHubTransport gives the token to the API and not to wherever an asset
// redirects, and turns the reset time of a spent rate limit into Retry-After.
type gitHubTransport struct {
	next  http.RoundTripper
	api   *url.URL
	token string
}

func (t gitHubTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	if t.token != "" && req.URL.Scheme == t.api.Scheme && req.URL.Host == t.api.Host {
		req = req.Clone(req.Context())
		req.Header.Set("Authorization", "Bearer "+t.token)
	}
	resp, err := t.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	limited := resp.StatusCode == http.StatusForbidden || resp.StatusCode == http.StatusTooManyRequests
	if h := resp.Header; limited && h.Get("X-RateLimit-Remaining") == "0" && h.Get("Retry-After") == "" {
		if reset, err := strconv.ParseInt(h.Get("X-RateLimit-Reset"), 10, 64); err == nil {
			h.Set("Retry-After", time.Unix(reset, 0).UTC().Format(http.TimeFormat))
		}
	}
	return resp, nil
}
