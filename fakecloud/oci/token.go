package oci

import (
	"encoding/hex"
	"fmt"
	"net/http"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

const tokenLifetime = 5 * time.Minute

// grant is what a bearer token allows.
type grant struct {
	expires time.Time
	mayPull bool
}

// NewUser returns credentials that may pull.
func (a *API) NewUser() (name, password string) {
	a.vendor.Do(func() {
		name, password = fmt.Sprintf("robot%d", len(a.passwords)+1), a.newSecret("password")
		a.passwords[name] = password
	})
	return name, password
}

func (a *API) newSecret(stream string) string {
	secret := hex.EncodeToString(a.vendor.Random(stream, 16))
	a.vendor.AddSecret(secret)
	return secret
}

func (a *API) knowsUser(r *fakecloud.Request) bool {
	name, password, _ := r.BasicAuth()
	return password != "" && a.passwords[name] == password
}

func unauthorized() error {
	return fakecloud.Errorf(http.StatusUnauthorized, "authentication required")
}

// access reports whether the request has valid credentials, and whether they open the repository.
func (a *API) access(r *fakecloud.Request) (known, mayPull bool) {
	if a.options.BasicAuth {
		known = a.knowsUser(r)
		return known, known
	}
	g := a.grants[r.BearerToken()]
	known = r.At.Before(g.expires)
	return known, known && g.mayPull
}

func (a *API) admit(r *fakecloud.Request) error {
	switch _, mayPull := a.access(r); {
	case !mayPull:
		return unauthorized()
	case repositoryOf(r) != Repository:
		return unknown("name")
	}
	return nil
}

func (a *API) challenge(r *fakecloud.Request) string {
	if a.options.BasicAuth {
		return `Basic realm="registry"`
	}
	challenge := fmt.Sprintf(`Bearer realm="http://%s/token",service="registry"`, r.Host)
	if r.PathValue("name") != "" {
		challenge += fmt.Sprintf(`,scope="repository:%s:pull"`, repositoryOf(r))
	}
	if known, mayPull := a.access(r); known && !mayPull {
		challenge += `,error="insufficient_scope"`
	}
	return challenge
}

// issueToken gives an anonymous caller a token too, as registries do. The repository is private, so that one cannot pull.
func (a *API) issueToken(r *fakecloud.Request) (fakecloud.Reply, error) {
	anonymous := r.Header.Get("Authorization") == ""
	if !anonymous && !a.knowsUser(r) {
		return fakecloud.Reply{}, unauthorized()
	}
	token := a.newSecret("token")
	a.grants[token] = grant{expires: r.At.Add(tokenLifetime), mayPull: !anonymous}
	return fakecloud.JSON(http.StatusOK, struct {
		Token     string `json:"token"`
		ExpiresIn int    `json:"expires_in"`
	}{token, int(tokenLifetime.Seconds())}), nil
}
