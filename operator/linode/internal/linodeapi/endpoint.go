package linodeapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// Endpoint is where the API is served.
type Endpoint struct {
	url, version string
	caller       *cloud.Caller
}

// NewEndpoint checks the address. Empty arguments mean Linode's own, and v4.
func NewEndpoint(shared operator.Options, address, version string) (*Endpoint, error) {
	address = cmp.Or(address, linodego.APIProto+"://"+linodego.APIHost)
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the Linode API's URL must look like https://api.linode.com")
	}
	// The SDK's constructor reads this variable before it can be overruled, and panics if it does not parse.
	if _, err := url.Parse(os.Getenv(linodego.APIHostVar)); err != nil {
		return nil, fmt.Errorf("%s is not a URL: correct it or unset it", linodego.APIHostVar)
	}
	caller := cloud.NewCaller(shared, "linode", explain).Resumable()
	return &Endpoint{url: address, version: cmp.Or(version, linodego.APIVersion), caller: caller}, nil
}

// Tokens are the credentials of one account.
type Tokens struct {
	API string
	// DNS is for domains. Unset means API.
	DNS string
}

// Client calls the API with one account's tokens.
type Client struct {
	sdk, dns *linodego.Client
	caller   *cloud.Caller
}

// Connect returns a Client. It makes no call, and is cheap enough for every reconcile.
func (e *Endpoint) Connect(tokens Tokens) (*Client, error) {
	sdk, err := e.newSDK(tokens.API)
	if err != nil {
		return nil, err
	}
	dns, err := e.newSDK(cmp.Or(tokens.DNS, tokens.API))
	return &Client{sdk: sdk, dns: dns, caller: e.caller}, err
}

func (e *Endpoint) newSDK(token string) (*linodego.Client, error) {
	// A transport of our own type also keeps the SDK from reading LINODE_CA.
	sdk, err := linodego.NewClient(&http.Client{Transport: refusalsAsErrors{e.caller.Transport()}})
	if err != nil {
		return nil, fmt.Errorf("making a Linode client: %w", err)
	}
	sdk.SetBaseURL(e.url).SetAPIVersion(e.version).SetToken(token).SetUserAgent("seatrial-operator").SetDebug(false)
	sdk.SetRetryCount(0).SetRetryWaitTime(0).SetRetryMaxWaitTime(0).UseCache(false)
	return &sdk, nil
}

// refusalsAsErrors hides unsuccessful replies from the SDK, which would take one with no list of errors for a
// success, and log others as retried. The Caller has already recorded them.
type refusalsAsErrors struct{ next http.RoundTripper }

func (t refusalsAsErrors) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := t.next.RoundTrip(req)
	if err != nil || resp.StatusCode < http.StatusMultipleChoices {
		return resp, err
	}
	return nil, errors.Join(errors.New(resp.Status), resp.Body.Close())
}

func explain(body []byte) string {
	var reasons linodego.APIError
	if json.Unmarshal(body, &reasons) != nil {
		return ""
	}
	return reasons.Error()
}
