package project

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/stackitcloud/stackit-sdk-go/core/config"
	iaas "github.com/stackitcloud/stackit-sdk-go/services/iaas/v2api"
	loadbalancer "github.com/stackitcloud/stackit-sdk-go/services/loadbalancer/v2api"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/internal/cloud"
)

const userAgent = "cluster-api-provider-stackit"

// Endpoints are the URLs of the three services. Unset means the real one.
type Endpoints struct{ IaaS, LoadBalancer, Token string }

// Connector opens projects. It shares SDK clients and tokens between them.
type Connector struct {
	caller   *cloud.Caller
	iaas     iaas.DefaultAPI
	balancer loadbalancer.DefaultAPI
	accounts *accounts
}

// NewConnector returns a Connector. It calls nothing.
func NewConnector(shared operator.Options, endpoints Endpoints) (*Connector, error) {
	caller := cloud.NewCaller(shared, "stackit", explain).Resumable()
	options := func(url string) []config.ConfigurationOption {
		return []config.ConfigurationOption{
			config.WithEndpoint(strings.TrimRight(url, "/")),
			config.WithUserAgent(userAgent),
			config.WithHTTPClient(&http.Client{CheckRedirect: refuseRedirect}),
			config.WithCustomAuth(bearer{next: caller.Transport()}),
		}
	}
	iaasClient, err := iaas.NewAPIClient(options(cmp.Or(endpoints.IaaS, "https://iaas.api.stackit.cloud"))...)
	if err != nil {
		return nil, fmt.Errorf("making the IaaS client: %w", err)
	}
	balancerClient, err := loadbalancer.NewAPIClient(options(cmp.Or(endpoints.LoadBalancer, "https://load-balancer.api.stackit.cloud"))...)
	if err != nil {
		return nil, fmt.Errorf("making the load balancer client: %w", err)
	}
	return &Connector{
		caller:   caller,
		iaas:     iaasClient.DefaultAPI,
		balancer: balancerClient.DefaultAPI,
		accounts: &accounts{caller: caller, clock: shared.WithDefaults().Clock, tokenURL: endpoints.Token},
	}, nil
}

// Client works in one project and region.
type Client struct {
	*Connector
	account    *account
	id, region string
}

// Open returns a Client, or an error if the service account key does not parse. It calls nothing.
func (c *Connector) Open(serviceAccountKey []byte, projectID, region string) (*Client, error) {
	account, err := c.accounts.get(serviceAccountKey)
	if err != nil {
		return nil, err
	}
	return &Client{Connector: c, account: account, id: strings.ToLower(projectID), region: region}, nil
}

// call makes one API call. The cloud may drop a token early, so a 401 to an old one earns a second try.
func call[T any](ctx context.Context, c *Client, op string, do func(context.Context) (T, error)) (T, error) {
	for renew := false; ; renew = true {
		token, fresh, err := c.accounts.token(ctx, c.account, renew)
		if err != nil {
			var none T
			return none, err
		}
		result, err := cloud.Call(context.WithValue(ctx, tokenKey{}, token), c.caller, op, do)
		if failure, ok := errors.AsType[*cloud.Error](err); fresh || !ok || failure.Status != http.StatusUnauthorized {
			return result, err
		}
	}
}

// fetch is call for a reply with a body, which the SDK leaves nil if the body is empty.
func fetch[T any](ctx context.Context, c *Client, op string, do func(context.Context) (*T, error)) (*T, error) {
	result, err := call(ctx, c, op, do)
	if err == nil && result == nil {
		return nil, &cloud.Error{Op: op, Detail: "the reply is empty"}
	}
	return result, err
}

// send is call for a reply without a body.
func send(ctx context.Context, c *Client, op string, do func(context.Context) error) error {
	_, err := call(ctx, c, op, func(ctx context.Context) (struct{}, error) { return struct{}{}, do(ctx) })
	return err
}

// Forbidden reports whether the cloud denied the account a right.
func Forbidden(err error) bool {
	failure, ok := errors.AsType[*cloud.Error](err)
	return ok && failure.Status == http.StatusForbidden && failure.Op != createToken
}

type tokenKey struct{}

// bearer adds the token that call put in the request's context.
type bearer struct{ next http.RoundTripper }

func (b bearer) RoundTrip(req *http.Request) (*http.Response, error) {
	token, _ := req.Context().Value(tokenKey{}).(string)
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+token)
	return b.next.RoundTrip(req)
}

// refuseRedirect keeps credentials from following a redirect to another host.
func refuseRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// explain finds the message in any of the three services' error bodies.
func explain(body []byte) string {
	var flat struct{ Msg, Message string }
	if json.Unmarshal(body, &flat) != nil {
		return string(body)
	}
	var nested struct{ Error struct{ Message string } }
	_ = json.Unmarshal(body, &nested) // In the flat form, "error" is a string.
	return cmp.Or(flat.Msg, flat.Message, nested.Error.Message)
}
