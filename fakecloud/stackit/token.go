package stackit

import (
	"cmp"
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
	ID    string `json:"id"`
	KeyID string `json:"kid"`
	// ExpiresAt is by the cloud's clock. It is unset for a token that goes by the wall clock.
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
}

// grant is what the fake keeps of a token outside the inventory, where a wall time would differ from run to run.
type grant struct {
	tokenID string
	// wallExpiry is unset for a token that goes by the cloud's clock.
	wallExpiry time.Time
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
	assertion := form.Get("assertion")
	// A client renews its token by its own clock, so the token must run out by that one too.
	now, byWallClock := a.clockOf(assertion)
	key, err := a.verify(assertion, now)
	if err != nil {
		return fakecloud.Reply{}, err
	}
	id, expiry := a.vendor.UUID("token"), now.Add(tokenLifetime)
	signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.RegisteredClaims{
		ID: id, Subject: key.Subject, ExpiresAt: jwt.NewNumericDate(expiry),
	}).SignedString(a.vendor.Random("token", 32))
	if err != nil {
		return fakecloud.Reply{}, err
	}
	data, g := token{KeyID: key.KeyID}, grant{tokenID: id}
	if byWallClock {
		g.wallExpiry = expiry
	} else {
		data.ExpiresAt = expiry
	}
	a.tokens.Add(id, nil, data)
	a.grants[signed] = g
	a.vendor.AddSecret(signed)
	return fakecloud.JSON(http.StatusOK, struct {
		AccessToken  string `json:"access_token"`
		TokenType    string `json:"token_type"`
		ExpiresIn    int    `json:"expires_in"`
		Scope        string `json:"scope"`
		RefreshToken string `json:"refresh_token"`
	}{AccessToken: signed, TokenType: "Bearer", ExpiresIn: int(tokenLifetime.Seconds())}), nil
}

// clockOf returns the time by the clock that an assertion was dated with. That is the wall
// clock for a stock SDK in this process, and the cloud's for a program in virtual time.
func (a *API) clockOf(assertion string) (now time.Time, byWallClock bool) {
	var claims jwt.RegisteredClaims
	_, _, _ = jwt.NewParser().ParseUnverified(assertion, &claims) // verify refuses what is no JWT.
	cloud, wall := a.vendor.Now(), time.Now()
	dated := cmp.Or(claims.IssuedAt, claims.ExpiresAt)
	// The margin settles on the cloud's clock where the two agree.
	if dated != nil && dated.Sub(wall).Abs() < dated.Sub(cloud).Abs()-time.Minute {
		return wall, true
	}
	return cloud, false
}

// verify returns the key that signed an assertion.
func (a *API) verify(assertion string, now time.Time) (*registeredKey, error) {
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
	_, err = jwt.Parse(assertion, func(*jwt.Token) (any, error) { return sharedMaterial().public, nil },
		jwt.WithValidMethods([]string{"RS512"}), jwt.WithExpirationRequired(), jwt.WithTimeFunc(func() time.Time { return now }),
		jwt.WithIssuer(key.Issuer), jwt.WithSubject(key.Subject), jwt.WithAudience(key.Audience))
	if err != nil {
		return nil, invalid("The assertion is not valid: %v", err)
	}
	if key.revoked {
		return nil, fakecloud.Errorf(http.StatusForbidden, "Key with kid %s is not active", kid)
	}
	return key, nil
}

func (a *API) accepts(accessToken string) bool {
	g := a.grants[accessToken]
	t := a.tokens.Get(g.tokenID)
	if t == nil {
		return false
	}
	key, ok := a.keys[t.Data.KeyID]
	return ok && !key.revoked && !a.hasExpired(t.Data, g)
}

func (a *API) hasExpired(t token, g grant) bool {
	if t.ExpiresAt.IsZero() {
		return !time.Now().Before(g.wallExpiry)
	}
	return !a.vendor.Now().Before(t.ExpiresAt)
}

// ForgetExpiredTokens takes them out of the inventory, for a cloud that runs for long.
func (a *API) ForgetExpiredTokens() {
	a.vendor.Do(func() {
		for signed, g := range a.grants {
			t := a.tokens.Get(g.tokenID)
			if t != nil && !a.hasExpired(t.Data, g) {
				continue
			}
			if t != nil {
				t.Remove()
			}
			delete(a.grants, signed)
			a.vendor.DropSecret(signed)
		}
	})
}
