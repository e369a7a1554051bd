package project

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/stackitcloud/stackit-sdk-go/core/clients"
	"k8s.io/utils/clock"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

const (
	createToken = "create token"

	renewEarly  = time.Minute
	forgetAfter = time.Hour
)

// account is a parsed service account key and its current token.
type account struct {
	key      *clients.ServiceAccountKeyResponse
	token    string
	expires  time.Time
	lastUsed time.Time
}

// accounts caches tokens. The SDK would age them by the wall clock and never renew a refused one.
type accounts struct {
	caller   *cloud.Caller
	clock    clock.PassiveClock
	tokenURL string

	mu    sync.Mutex // Also guards the fields of each account.
	byKey map[[sha256.Size]byte]*account
}

func (a *accounts) get(keyJSON []byte) (*account, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	now, sum := a.clock.Now(), sha256.Sum256(keyJSON)
	if a.byKey[sum] == nil {
		key, err := parseKey(keyJSON)
		if err != nil {
			return nil, err
		}
		if a.byKey == nil {
			a.byKey = map[[sha256.Size]byte]*account{}
		}
		maps.DeleteFunc(a.byKey, func(_ [sha256.Size]byte, old *account) bool { return now.Sub(old.lastUsed) > forgetAfter })
		a.byKey[sum] = &account{key: key}
	}
	a.byKey[sum].lastUsed = now
	return a.byKey[sum], nil
}

// parseKey does not pass on the parsers' errors, which can quote the key.
func parseKey(keyJSON []byte) (*clients.ServiceAccountKeyResponse, error) {
	var key clients.ServiceAccountKeyResponse
	if json.Unmarshal(bytes.TrimPrefix(keyJSON, []byte("\ufeff")), &key) != nil {
		return nil, errors.New("is not a service account key in JSON")
	}
	if key.Credentials == nil || key.Credentials.PrivateKey == nil {
		return nil, errors.New("has no credentials.privateKey")
	}
	if new(clients.KeyFlow).Init(&clients.KeyFlowConfig{ServiceAccountKey: &key, PrivateKey: *key.Credentials.PrivateKey}) != nil {
		return nil, errors.New("has a credentials.privateKey that is not an RSA key in PEM form")
	}
	return &key, nil
}

// token returns the account's token, and whether it was issued just now.
func (a *accounts) token(ctx context.Context, acct *account, renew bool) (token string, fresh bool, err error) {
	now := a.clock.Now()
	a.mu.Lock()
	if renew || !now.Before(acct.expires) {
		acct.token = ""
	}
	token = acct.token
	a.mu.Unlock()
	if token != "" {
		return token, false, nil
	}

	exchange := &tokenExchange{next: a.caller.Transport()}
	token, err = cloud.Call(ctx, a.caller, createToken, func(ctx context.Context) (string, error) {
		exchange.ctx = ctx
		var flow clients.KeyFlow
		err := flow.Init(&clients.KeyFlowConfig{
			ServiceAccountKey: acct.key,
			PrivateKey:        *acct.key.Credentials.PrivateKey,
			TokenUrl:          a.tokenURL,
			AuthHTTPClient:    &http.Client{Transport: exchange, CheckRedirect: refuseRedirect},
		})
		if err != nil {
			return "", err
		}
		return flow.GetAccessToken()
	})
	if err != nil {
		// The token service answers 400 to a key it does not know.
		if failure, ok := errors.AsType[*cloud.Error](err); ok && (failure.Class == cloud.Invalid || failure.Class == cloud.NotFound) {
			failure.Class = cloud.Unauthorized
		}
		return "", false, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	acct.token, acct.expires = token, now.Add(exchange.lifetime()-renewEarly)
	return token, true, nil
}

// tokenExchange gives the SDK's token request the context it lacks, and keeps the reply for its expires_in.
type tokenExchange struct {
	next  http.RoundTripper
	ctx   context.Context
	reply bytes.Buffer
}

func (e *tokenExchange) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := e.next.RoundTrip(req.WithContext(e.ctx))
	if err == nil {
		resp.Body = struct {
			io.Reader
			io.Closer
		}{io.TeeReader(resp.Body, &e.reply), resp.Body}
	}
	return resp, err
}

func (e *tokenExchange) lifetime() time.Duration {
	var reply clients.TokenResponseBody
	_ = json.Unmarshal(e.reply.Bytes(), &reply) // The SDK has just parsed the same bytes.
	return time.Duration(reply.ExpiresIn) * time.Second
}
