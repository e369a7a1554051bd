package stackit

import (
	"net/http"
	"net/url"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/seatrial/seatrial/fakecloud"
)

const (
	tokenPath     = "/token"
	tokenLifetime = time.Hour
	bearerGrant   = "urn:ietf:params:oauth:grant-type:jwt-bearer"
)

var tokenSecretKeys = []string{"assertion", "access_token", "refresh_token"}

// token describes an access token. It does not hold the token itself.
type token struct {
	ID        string    `json:"id"`
	KeyID     string    `json:"kid"`
	ExpiresAt time.Time `json:"expiresAt"`
}

func (a *API) serveTokens(router fakecloud.Router) {
	a.tokens = fakecloud.NewTable(a.vendor, fakecloud.Token, fakecloud.Behaviour[token]{
		Summary: func(t *fakecloud.Item[token]) fakecloud.Summary { return fakecloud.Summary{Name: t.ID()} },
		Derive:  func(t *fakecloud.Item[token]) { t.Data.ID = t.ID() },
	})
	router.Handle("POST "+tokenPath, fakecloud.Create, fakecloud.Token, a.createToken)
}

func (a *API) createToken(r *fakecloud.Request) (fakecloud.Reply, error) {
	form, err := url.ParseQuery(string(r.Payload))
	if err != nil || form.Get("grant_type") != bearerGrant {
		return fakecloud.Reply{}, invalid("the body must be a form with grant_type %s", bearerGrant)
	}
	key, err := a.verify(form.Get("assertion"))
	if err != nil {
		return fakecloud.Reply{}, err
	}
	id := a.vendor.UUID("token")
	// The SDK reads exp by the wall clock; the fake expires the token by its own.
	signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.RegisteredClaims{
		ID: id, Subject: key.Subject, ExpiresAt: jwt.NewNumericDate(time.Now().Add(tokenLifetime)),
	}).SignedString(a.vendor.Random("token", 32))
	if err != nil {
		return fakecloud.Reply{}, err
	}
	a.tokens.Add(id, nil, token{KeyID: key.KeyID, ExpiresAt: a.vendor.Now().Add(tokenLifetime)})
	a.tokenIDs[signed] = id
	a.vendor.AddSecret(signed)
	return fakecloud.JSON(http.StatusOK, struct {
		AccessToken  string `json:"access_token"`
		TokenType    string `json:"token_type"`
		ExpiresIn    int    `json:"expires_in"`
		Scope        string `json:"scope"`
		RefreshToken string `json:"refresh_token"`
	}{AccessToken: signed, TokenType: "Bearer", ExpiresIn: int(tokenLifetime.Seconds())}), nil
}

// verify returns the key that signed an assertion.
func (a *API) verify(assertion string) (*registeredKey, error) {
	var claims jwt.RegisteredClaims
	parsed, _, err := jwt.NewParser().ParseUnverified(assertion, &claims)
	if err != nil {
		return nil, invalid("The assertion is not a JWT")
	}
	kid, _ := parsed.Header["kid"].(string)
	key, ok := a.keys[kid]
	if !ok {
		return nil, invalid("Key with kid %s was not found", kid)
	}
	// The SDK dates its assertions by the wall clock, another client may by the cloud's.
	for _, now := range []func() time.Time{a.vendor.Now, time.Now} {
		_, err = jwt.Parse(assertion, func(*jwt.Token) (any, error) { return sharedMaterial().public, nil },
			jwt.WithValidMethods([]string{"RS512"}), jwt.WithExpirationRequired(), jwt.WithTimeFunc(now),
			jwt.WithIssuer(key.Issuer), jwt.WithSubject(key.Subject), jwt.WithAudience(key.Audience))
		if err == nil {
			break
		}
	}
	if err != nil {
		return nil, invalid("The assertion is not valid: %v", err)
	}
	if key.revoked {
		return nil, fakecloud.Errorf(http.StatusForbidden, "Key with kid %s is not active", kid)
	}
	return key, nil
}

func (a *API) accepts(accessToken string) bool {
	t := a.tokens.Get(a.tokenIDs[accessToken])
	if t == nil {
		return false
	}
	key, ok := a.keys[t.Data.KeyID]
	return ok && !key.revoked && a.vendor.Now().Before(t.Data.ExpiresAt)
}

// ForgetExpiredTokens takes them out of the inventory, for a cloud that runs for long.
func (a *API) ForgetExpiredTokens() {
	a.vendor.Do(func() {
		for signed, id := range a.tokenIDs {
			t := a.tokens.Get(id)
			if t != nil && a.vendor.Now().Before(t.Data.ExpiresAt) {
				continue
			}
			if t != nil {
				t.Remove()
			}
			delete(a.tokenIDs, signed)
			a.vendor.DropSecret(signed)
		}
	})
}
