package github

import (
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/fakecloud/internal/storage"
)

const (
	// Vendor is the name of this fake in a cloud.
	Vendor = "GitHub"
	// Owner has the one repository.
	Owner = "example"
	// Repository is its name.
	Repository = "cluster-stacks"
)

// API is the fake GitHub.
type API struct {
	vendor   *fakecloud.Vendor
	storage  *storage.Bucket
	releases *fakecloud.Table[release]

	// The rest is used only inside operations.
	tokens map[string]bool
	// windows holds the rate limit of each token, and under "" that of everyone else.
	windows map[string]*fakecloud.Window
	lastID  int64
}

// New adds GitHub to a cloud, with a repository that has no releases.
func New(cloud *fakecloud.Cloud) *API {
	a := &API{
		vendor: cloud.AddVendor(Vendor), storage: storage.New(cloud, Vendor+" storage"),
		tokens: map[string]bool{}, windows: map[string]*fakecloud.Window{},
	}
	api := a.vendor.Serve(fakecloud.Service{
		Admit: a.admit, Refuse: refuse, Messages: usualMessages, OverLimit: overPrimaryLimit, Headers: a.addRateLimitHeaders,
	})
	api.Handle("GET /repos/{owner}/{repo}", fakecloud.Get, fakecloud.Release, getRepository)
	a.serveReleases(api)
	return a
}

// URL returns the base URL. The first call starts the listeners, on loopback.
func (a *API) URL() (string, error) { return a.storage.Start(a.vendor) }

// Handler serves the same on a listener of the caller's.
func (a *API) Handler() http.Handler { return a.vendor }

// Routes returns every route.
func (a *API) Routes() []fakecloud.Route { return a.vendor.Routes() }

// NewToken returns a token with push access, which sees drafts.
func (a *API) NewToken() (token string) {
	a.vendor.Do(func() {
		token = "ghp_" + hex.EncodeToString(a.vendor.Random("token", 18))
		a.tokens[token] = true
		a.vendor.AddSecret(token)
	})
	return token
}

// tokenOf reads a token in any of the forms that GitHub takes: after "Bearer", after "token", or as a password.
func tokenOf(r *fakecloud.Request) string {
	if _, password, ok := r.BasicAuth(); ok {
		return password
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "token") {
		return token
	}
	return r.BearerToken()
}

func (a *API) admit(r *fakecloud.Request) error {
	if r.Header.Get("Authorization") != "" && !a.tokens[tokenOf(r)] {
		return usual(http.StatusUnauthorized)
	}
	if !strings.EqualFold(r.PathValue("owner")+"/"+r.PathValue("repo"), Owner+"/"+Repository) {
		return usual(http.StatusNotFound)
	}
	return nil
}

func getRepository(*fakecloud.Request) (fakecloud.Reply, error) {
	return fakecloud.JSON(http.StatusOK, struct {
		ID       int    `json:"id"`
		Name     string `json:"name"`
		FullName string `json:"full_name"`
		Private  bool   `json:"private"`
	}{ID: 1, Name: Repository, FullName: Owner + "/" + Repository}), nil
}

var usualMessages = map[int]string{
	http.StatusUnauthorized:        "Bad credentials",
	http.StatusForbidden:           "Resource not accessible by personal access token",
	http.StatusNotFound:            "Not Found",
	http.StatusTooManyRequests:     "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.",
	http.StatusInternalServerError: "Server Error",
}

func usual(status int) error { return &fakecloud.Error{Status: status, Message: usualMessages[status]} }

func refuse(e *fakecloud.Error) fakecloud.Reply {
	manual := "https://docs.github.com/rest"
	// Clients tell a secondary limit from a missing right by this link, so a fault that names one gets it.
	if strings.Contains(strings.ToLower(e.Message), "secondary rate limit") {
		manual += "/overview/rate-limits-for-the-rest-api#about-secondary-rate-limits"
	}
	return fakecloud.JSON(e.Status, map[string]string{"message": e.Message, "documentation_url": manual, "status": strconv.Itoa(e.Status)})
}
