package stackit_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func TestAStockClientOutlastsAVirtualHour(t *testing.T) {
	f := start(t)
	ft.NoError(t, f.getNetwork())
	f.Pass(48 * time.Hour)
	f.api.ForgetExpiredTokens()
	ft.NoError(t, f.getNetwork())
	ft.Equal(t, len(f.ResourcesOf(fakecloud.Token)), 1)

	f.Patch(fakecloud.Token, `{"expiresAt": "2030-01-01T00:00:00Z"}`)
	refused(t, f.getNetwork(), 401, `"code":401`)
}

func TestATokenRunsOutByTheCloudsClockForAClientThatGoesByIt(t *testing.T) {
	f := start(t)
	form, reply := tokenForm(signer(t, f.key)(jwt.SigningMethodRS512, "iat", ft.Start.Unix())), httptest.NewRecorder()
	f.api.Handler().ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/token", strings.NewReader(form)))
	var token struct {
		Access string `json:"access_token"`
	}
	ft.NoError(t, json.Unmarshal(reply.Body.Bytes(), &token))
	var claims jwt.RegisteredClaims
	_, _, err := jwt.NewParser().ParseUnverified(token.Access, &claims)
	ft.NoError(t, err)
	ft.Equal(t, claims.ExpiresAt.UTC(), ft.Start.Add(time.Hour))

	statusAfter := func(d time.Duration) int {
		f.Pass(d)
		request, reply := httptest.NewRequest(http.MethodGet, "/v2/regions/eu01/availability-zones", nil), httptest.NewRecorder()
		request.Header.Set("Authorization", "Bearer "+token.Access)
		f.api.Handler().ServeHTTP(reply, request)
		return reply.Code
	}
	ft.Equal(t, statusAfter(time.Hour-time.Second), http.StatusOK)
	ft.Equal(t, statusAfter(time.Second), http.StatusUnauthorized)
}

func TestRevokingAKeyStopsItsTokensOnly(t *testing.T) {
	f := start(t)
	ft.NoError(t, f.getNetwork())
	ft.OK(f.lb.GetQuota(f.ctx, f.project, region).Execute())(t)
	ft.NoError(t, f.api.RevokeKey(f.key))
	refused(t, f.getNetwork(), 401)
	refused(t, ft.Err(f.lb.GetQuota(f.ctx, f.project, region).Execute()), 401, "Unauthorized")
	f.signIn(f.key)
	refused(t, f.getNetwork(), 403, `{"error":{"code":403`, "not active")
	f.signIn(f.api.NewKey())
	ft.NoError(t, f.getNetwork())

	ft.Fails(t, f.api.RevokeKey([]byte("{")), "not a STACKIT service-account key")
	ft.Fails(t, f.api.RevokeKey([]byte("{}")), "did not issue it")
}

func TestAnUnknownKeyIsNamed(t *testing.T) {
	f := start(t)
	f.signIn(bytes.Replace(f.key, []byte(`"kid":"`), []byte(`"kid":"other-`), 1))
	refused(t, f.getNetwork(), 400, "Key with kid other-", "was not found", `"timeStamp"`)
}

// signer makes a key's assertions, each with one claim set.
func signer(t *testing.T, keyJSON []byte) func(method jwt.SigningMethod, claim string, value any) string {
	var key struct {
		Credentials struct{ Kid, Iss, Sub, Aud, PrivateKey string }
	}
	ft.NoError(t, json.Unmarshal(keyJSON, &key))
	c := key.Credentials
	private := ft.OK(jwt.ParseRSAPrivateKeyFromPEM([]byte(c.PrivateKey)))(t)
	return func(method jwt.SigningMethod, claim string, value any) string {
		claims := jwt.MapClaims{"iss": c.Iss, "sub": c.Sub, "aud": c.Aud, "exp": ft.Start.Add(time.Hour).Unix()}
		claims[claim] = value
		token := jwt.NewWithClaims(method, claims)
		token.Header["kid"] = c.Kid
		return ft.OK(token.SignedString(private))(t)
	}
}

func tokenForm(assertion string) string {
	return url.Values{"grant_type": {"urn:ietf:params:oauth:grant-type:jwt-bearer"}, "assertion": {assertion}}.Encode()
}

func TestAssertionsAreVerified(t *testing.T) {
	f := start(t)
	sign := signer(t, f.key)
	good, other := sign(jwt.SigningMethodRS512, "jti", "1"), sign(jwt.SigningMethodRS512, "jti", "2")
	for name, test := range map[string]struct {
		assertion string
		status    int
	}{
		"good":            {good, 200},
		"wrong signature": {good[:strings.LastIndex(good, ".")] + other[strings.LastIndex(other, "."):], 400},
		"wrong algorithm": {sign(jwt.SigningMethodRS256, "jti", "1"), 400},
		"wrong issuer":    {sign(jwt.SigningMethodRS512, "iss", "x"), 400},
		"wrong audience":  {sign(jwt.SigningMethodRS512, "aud", "x"), 400},
		"expired":         {sign(jwt.SigningMethodRS512, "exp", 1), 400},
		"no JWT":          {"x", 400},
	} {
		reply := httptest.NewRecorder()
		f.api.Handler().ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/token", strings.NewReader(tokenForm(test.assertion))))
		if reply.Code != test.status {
			t.Errorf("%s: got %d %s, want %d", name, reply.Code, reply.Body, test.status)
		}
	}
}

func TestOtherProjectsAndRegionsAreRefused(t *testing.T) {
	f := start(t)
	refused(t, ft.Err(f.iaas.ListNetworks(f.ctx, unknownID, region).Execute()), 403)
	refused(t, ft.Err(f.lb.ListLoadBalancers(f.ctx, unknownID, region).Execute()), 403, `"code":7`)
	refused(t, ft.Err(f.iaas.ListNetworks(f.ctx, f.project, "xx01").Execute()), 404, "region xx01")
}

func TestTheLogIsRepeatableAndHoldsNoSecret(t *testing.T) {
	run := func() (string, []string) {
		f := start(t)
		f.addServer()
		ft.OK(f.createLB("demo", nil))(t)
		f.Pass(time.Minute)
		f.balancer("demo")
		return string(ft.OK(json.Marshal(f.Calls()))(t)), f.Secrets()
	}
	first, secrets := run()
	second, _ := run()
	ft.Equal(t, first, second)
	ft.Contains(t, first, `"assertion":"[redacted]"`, `"access_token":"[redacted]"`)
	ft.Equal(t, len(secrets), 4) // the key in two forms, and a token for each API
	for _, secret := range secrets {
		ft.Equal(t, strings.Contains(first, secret), false)
	}
}

func TestFaultsGetEachServicesBody(t *testing.T) {
	f := start(t)
	f.Inject(fakecloud.Fault{Message: "boom", Match: func(c fakecloud.Call) bool { return c.Kind != fakecloud.Token }})
	refused(t, f.getNetwork(), 500, `{"code":500,"msg":"boom"}`)
	refused(t, ft.Err(f.createLB("demo", nil)), 500, `{"code":13,"message":"boom","details":[]}`)
}

func TestTheContractCatchesABadReply(t *testing.T) {
	if os.Getenv(ft.DirVariable) == "" {
		t.Skip(ft.DirVariable + " is not set")
	}
	get := httptest.NewRequest(http.MethodGet, "/v2/projects/p/regions/r/servers/s", nil)
	header := http.Header{"Content-Type": {"application/json"}}
	ft.NoError(t, contract.Check(get, 200, header, []byte(`{"name": "a", "machineType": "b"}`)))
	ft.Fails(t, contract.Check(get, 200, header, []byte(`{"name": "a"}`)), "machineType")
	ft.Fails(t, contract.Check(get, 201, header, nil), "not listed")
}
