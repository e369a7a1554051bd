package oci

import (
	"encoding/hex"
	"fmt"
	"net/http"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

const tokenLifetime = 5 * time.Minute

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

func (a *API) admit(r *fakecloud.Request) error {
	known := r.At.Before(a.expiries[r.BearerToken()])
	if a.options.BasicAuth {
		known = a.knowsUser(r)
	}
	switch {
	case !known:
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
	return fmt.Sprintf(`Bearer realm="http://%s/token",service="registry",scope="repository:%s:pull"`, r.Host, repositoryOf(r))
}

func (a *API) issueToken(r *fakecloud.Request) (fakecloud.Reply, error) {
	if !a.knowsUser(r) {
		return fakecloud.Reply{}, unauthorized()
	}
	token := a.newSecret("token")
	a.expiries[token] = r.At.Add(tokenLifetime)
	return fakecloud.JSON(http.StatusOK, struct {
		Token     string `json:"token"`
		ExpiresIn int    `json:"expires_in"`
	}{token, int(tokenLifetime.Seconds())}), nil
}
