package source

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/operator"
)

// inMemory answers every request itself, whatever its host.
type inMemory http.HandlerFunc

func (serve inMemory) RoundTrip(req *http.Request) (*http.Response, error) {
	reply := httptest.NewRecorder()
	serve(reply, req)
	resp := reply.Result()
	resp.Request = req
	return resp, nil
}

func through(serve inMemory) operator.Options {
	return operator.Options{Transport: serve}.WithDefaults()
}

func TestARegistryGetsOnlyTheCredentialsMeantForIt(t *testing.T) {
	const basic, bearer = `Basic realm="r"`, `Bearer realm="https://registry.example/token",service="r"`
	for name, tc := range map[string]struct {
		settings        OCI
		challenge, want string
	}{
		"a password":            {OCI{Username: "u", Password: "p"}, basic, "Basic dTpw"},
		"an access token":       {OCI{AccessToken: "token"}, bearer, "Bearer dG9rZW4="},
		"the registry is named": {OCI{Registry: "registry.example", Username: "u", Password: "p"}, basic, "Basic dTpw"},
		"another one is named":  {OCI{Registry: "other.example", Username: "u", Password: "p"}, basic, ""},
	} {
		var sent string
		tc.settings.Repository = "registry.example/stacks"
		tags, err := NewOCI(through(func(w http.ResponseWriter, r *http.Request) {
			if sent = r.Header.Get("Authorization"); sent == "" || r.URL.Scheme != "https" {
				w.Header().Set("WWW-Authenticate", tc.challenge)
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			_, _ = w.Write([]byte(`{"tags": ["v1"]}`))
		}), tc.settings).List(t.Context())
		if sent != tc.want || (len(tags) == 1) != (tc.want != "") {
			t.Errorf("%s: sent %q and got %v, %v", name, sent, tags, err)
		}
	}
}

func TestAListingThatNeverEndsFails(t *testing.T) {
	var pages int
	endless := func(body string) operator.Options {
		return through(func(w http.ResponseWriter, r *http.Request) {
			pages++
			w.Header().Set("Link", "<https://"+r.URL.Host+r.URL.Path+`?page=2>; rel="next"`)
			_, _ = w.Write([]byte(body))
		})
	}
	for _, from := range []Source{
		NewGitHub(endless(`[{"tag_name": "v1"}]`), GitHub{URL: "https://github.example", Owner: "o", Repository: "r"}),
		NewOCI(endless(`{"tags": ["v1"]}`), OCI{Repository: "registry.example/stacks"}),
	} {
		pages = 0
		if _, err := from.List(t.Context()); err == nil || pages != maxPages {
			t.Errorf("%T: after %d pages: %v", from, pages, err)
		}
	}
}

func TestAMissingSettingIsNamedAndNothingIsSent(t *testing.T) {
	shared := through(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("a request to %s", r.URL) })
	for want, from := range map[string]Source{
		"GIT_REPOSITORY_NAME": NewGitHub(shared, GitHub{Owner: "o"}),
		"the URL":             NewGitHub(shared, GitHub{URL: "github.example", Owner: "o", Repository: "r"}),
		"OCI_REPOSITORY":      NewOCI(shared, OCI{}),
		"no scheme":           NewOCI(shared, OCI{Repository: "https://registry.example/stacks"}),
	} {
		if _, err := from.List(t.Context()); !errors.Is(err, ErrMisconfigured) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
