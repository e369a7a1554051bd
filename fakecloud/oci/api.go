package oci

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/fakecloud/internal/storage"
)

const (
	// Vendor is the name of this fake in a cloud.
	Vendor = "OCI"
	// Repository is the path of the one repository.
	Repository = "example/cluster-stacks"
)

// Options configure a registry.
type Options struct {
	// BasicAuth asks for the password on every request. Unset means that it buys a bearer token.
	BasicAuth bool
}

// API is the fake registry.
type API struct {
	options Options
	vendor  *fakecloud.Vendor
	storage *storage.Bucket
	tags    *fakecloud.Table[tag]

	// The rest is used only inside operations.
	passwords map[string]string
	grants    map[string]grant // by token
}

// New adds a registry to a cloud, with a repository that has no tags.
func New(cloud *fakecloud.Cloud, options Options) *API {
	a := &API{
		options: options, vendor: cloud.AddVendor(Vendor), storage: storage.New(cloud, Vendor+" storage"),
		passwords: map[string]string{}, grants: map[string]grant{},
	}
	a.serveTags(a.vendor.Serve(fakecloud.Service{
		Prefixes: []string{"/v2/{owner}/{name}"}, Admit: a.admit, Refuse: refuse, Headers: a.addHeaders,
	}))
	a.vendor.Serve(fakecloud.Service{Refuse: refuse, Headers: a.addHeaders}).
		Handle("GET /v2/{$}", fakecloud.Get, fakecloud.Release, a.checkVersion)
	a.vendor.Serve(fakecloud.Service{Refuse: refuse, SecretKeys: []string{"token"}}).
		Handle("GET /token", fakecloud.Create, fakecloud.Token, a.issueToken)
	return a
}

// URL returns the base URL, without "/v2". The first call starts the listeners, on loopback.
func (a *API) URL() (string, error) { return a.storage.Start(a.vendor) }

// Handler serves the same on a listener of the caller's.
func (a *API) Handler() http.Handler { return a.vendor }

// Routes returns every route.
func (a *API) Routes() []fakecloud.Route { return a.vendor.Routes() }

// checkVersion serves the probe by which clients learn that this is a registry, and how to sign in to it.
func (a *API) checkVersion(r *fakecloud.Request) (fakecloud.Reply, error) {
	if known, _ := a.access(r); !known {
		return fakecloud.Reply{}, unauthorized()
	}
	return fakecloud.JSON(http.StatusOK, struct{}{}), nil
}

func (a *API) addHeaders(r *fakecloud.Request, status int, header http.Header) {
	header.Set("Docker-Distribution-API-Version", "registry/2.0")
	if status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", a.challenge(r))
	}
}

func repositoryOf(r *fakecloud.Request) string {
	return r.PathValue("owner") + "/" + r.PathValue("name")
}

// unknown refuses a request for a name, a manifest or a blob.
func unknown(what string) error { return fakecloud.Errorf(http.StatusNotFound, "%s unknown", what) }

var codes = map[int]string{
	http.StatusUnauthorized:    "UNAUTHORIZED",
	http.StatusForbidden:       "DENIED",
	http.StatusNotFound:        "NAME_UNKNOWN",
	http.StatusTooManyRequests: "TOOMANYREQUESTS",
}

func refuse(e *fakecloud.Error) fakecloud.Reply {
	code := cmp.Or(codes[e.Status], "UNKNOWN")
	if what, ok := strings.CutSuffix(e.Message, " unknown"); ok && e.Status == http.StatusNotFound {
		code = strings.ToUpper(what) + "_UNKNOWN"
	}
	return fakecloud.JSON(e.Status, map[string][]map[string]string{"errors": {{"code": code, "message": e.Message}}})
}
