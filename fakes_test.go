package seatrial

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/fakecloud/linode"
	"github.com/seatrial/seatrial/fakecloud/stackit"
	"github.com/seatrial/seatrial/internal/cloud"
)

// cloudVisit is what one reconcile of a ToyCluster has to call its cloud with.
type cloudVisit struct {
	env    Environment
	spec   map[string]string
	secret map[string][]byte
}

// send returns the status of the reply, and decodes its body if that is a success and into is not nil.
func (v cloudVisit) send(ctx context.Context, method, path, token, body string, into any) (int, error) {
	request, err := http.NewRequestWithContext(ctx, method, v.env.CloudURL+path, strings.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := v.env.Transport.RoundTrip(request)
	if err != nil {
		return 0, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK || into == nil {
		return response.StatusCode, nil
	}
	return response.StatusCode, json.NewDecoder(response.Body).Decode(into)
}

func newToy(spec map[string]any) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": "infrastructure.toy.test/v1", "kind": "ToyCluster", "spec": spec}}
}

// callingOperator calls its cloud for each ToyCluster once a minute, and puts the status of the reply in status.answer.
// It deletes nothing in the cloud.
func callingOperator(fake Cloud, call func(context.Context, cloudVisit) (int, error)) Operator {
	operator := idle()
	operator.Cloud = fake
	operator.CRDLabels = map[string]string{"cluster.x-k8s.io/v1beta2": "v1"}
	operator.Setup = func(_ context.Context, mgr manager.Manager, env Environment) error {
		reconciler := func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			toy, secret := newToy(nil), &corev1.Secret{}
			if err := mgr.GetClient().Get(ctx, request.NamespacedName, toy); err != nil {
				return reconcile.Result{}, client.IgnoreNotFound(err)
			}
			if toy.GetDeletionTimestamp() != nil {
				toy.SetFinalizers(nil)
				return reconcile.Result{}, mgr.GetClient().Update(ctx, toy)
			}
			if len(toy.GetFinalizers()) == 0 {
				toy.SetFinalizers([]string{"toy.test/cloud"})
				return reconcile.Result{}, mgr.GetClient().Update(ctx, toy)
			}
			spec, _, _ := unstructured.NestedStringMap(toy.Object, "spec")
			if name := spec["secret"]; name != "" {
				if err := mgr.GetAPIReader().Get(ctx, client.ObjectKey{Namespace: request.Namespace, Name: name}, secret); err != nil {
					return reconcile.Result{}, err
				}
			}
			status, err := call(ctx, cloudVisit{env, spec, secret.Data})
			if err != nil {
				return reconcile.Result{}, err
			}
			patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"status": {"answer": %d}}`, status))
			return reconcile.Result{RequeueAfter: time.Minute}, mgr.GetClient().Status().Patch(ctx, toy, patch)
		}
		return builder.ControllerManagedBy(mgr).For(newToy(nil)).Complete(reconcile.Func(reconciler))
	}
	return operator
}

func isAnswered(status int) string {
	return fmt.Sprintf("* within 2 minutes ToyCluster \"demo\" satisfies \"self.status.answer == %d\"\n", status)
}

// credentialCases hold for any fake that is an Issuer. It answers revoked credentials with that status.
func credentialCases(refusal int) []scenarioCase {
	const renew = "* I give cluster \"demo\" new credentials\n"
	return []scenarioCase{
		{
			name:  "revoked from the start",
			steps: "* a cluster \"demo\" with revoked credentials\n" + isAnswered(refusal) + renew + isAnswered(http.StatusOK),
		},
		{
			name: "revoked later",
			steps: "* a cluster \"demo\"\n" + isAnswered(http.StatusOK) + "* the cloud revokes the credentials of cluster \"demo\"\n" +
				isAnswered(refusal) + renew + isAnswered(http.StatusOK),
		},
	}
}

// ensureDomain creates a DNS zone in a Linode account that has none.
func ensureDomain(ctx context.Context, v cloudVisit) (int, error) {
	token := string(v.secret[linode.TokenEntry])
	var page struct{ Results int }
	status, err := v.send(ctx, http.MethodGet, "/v4/domains", token, "", &page)
	if err != nil || status != http.StatusOK || page.Results > 0 {
		return status, err
	}
	return v.send(ctx, http.MethodPost, "/v4/domains", token, `{"domain": "example.com", "type": "master", "soa_email": "a@example.com"}`, nil)
}

func TestALibraryUserCanCallTheLinodeFake(t *testing.T) {
	t.Parallel()
	operator := callingOperator(Cloud{Name: linode.Vendor, New: func(cloud *fakecloud.Cloud) Fake { return linode.New(cloud) }}, ensureDomain)
	operator.Cluster = func(secret string) client.Object { return newToy(map[string]any{"secret": secret}) }
	runCases(t, operator, append(credentialCases(http.StatusUnauthorized), scenarioCase{
		name:  "the operator creates a resource",
		steps: "* a cluster \"demo\"\n* within 1 minute the Linode cloud has 1 DNS zone for ToyCluster \"demo\"",
	}, scenarioCase{
		name:  "malformed credentials",
		steps: "* a cluster \"demo\" with malformed credentials\n" + isAnswered(http.StatusUnauthorized),
	}, scenarioCase{
		name: "manifests name a token",
		steps: withDoc("I apply:", "{apiVersion: v1, kind: Secret, metadata: {name: own}, stringData: {apiToken: '${CLOUD_TOKEN}'}}\n---\n"+
			toyYAML("demo", "{secret: own}")) + isAnswered(http.StatusOK),
	}))
}

// getNetwork signs in to STACKIT with a service account key, and reads the network that the spec names.
func getNetwork(ctx context.Context, v cloudVisit) (int, error) {
	var key struct {
		Credentials struct{ Kid, Iss, Sub, Aud, PrivateKey string }
	}
	if err := json.Unmarshal(v.secret[stackit.KeyEntry], &key); err != nil {
		return 0, err
	}
	account := key.Credentials
	private, err := jwt.ParseRSAPrivateKeyFromPEM([]byte(account.PrivateKey))
	if err != nil {
		return 0, err
	}
	assertion := jwt.NewWithClaims(jwt.SigningMethodRS512, jwt.MapClaims{
		"iss": account.Iss, "sub": account.Sub, "aud": account.Aud, "exp": v.env.Clock.Now().Add(time.Minute).Unix(),
	})
	assertion.Header["kid"] = account.Kid
	signed, err := assertion.SignedString(private)
	if err != nil {
		return 0, err
	}
	var grant struct {
		Token string `json:"access_token"`
	}
	form := url.Values{"grant_type": {"urn:ietf:params:oauth:grant-type:jwt-bearer"}, "assertion": {signed}}
	status, err := v.send(ctx, http.MethodPost, "/token", "", form.Encode(), &grant)
	if err != nil || status != http.StatusOK {
		return status, err
	}
	return v.send(ctx, http.MethodGet, "/v2/projects/"+v.spec["project"]+"/regions/eu01/networks/"+v.spec["network"], grant.Token, "", nil)
}

func TestALibraryUserCanCallTheSTACKITFake(t *testing.T) {
	t.Parallel()
	operator := callingOperator(Cloud{Name: stackit.Vendor, New: func(cloud *fakecloud.Cloud) Fake { return stackit.New(cloud) }}, getNetwork)
	operator.Cluster = func(secret string) client.Object {
		return newToy(map[string]any{"secret": secret, "project": "${PROJECT_ID}", "network": "${NETWORK_ID}"})
	}
	runCases(t, operator, append(credentialCases(http.StatusForbidden), scenarioCase{
		name:  "the fixture and the scenario name the same project",
		steps: "* a cluster \"demo\"\n* ToyCluster \"demo\" satisfies \"self.spec.project == '${PROJECT_ID}'\"",
	}, scenarioCase{
		name:  "another project",
		steps: withDoc(`a cluster "demo" with:`, "spec: {project: other}") + isAnswered(http.StatusForbidden),
	}))
}

func TestVariablesInAFixtureStayText(t *testing.T) {
	const awkward = "a \"quoted\"\n\\ <line>\""
	fake := cloud.Fake{Variables: map[string]func() string{"SIZE": func() string { return awkward }}}
	filled := withVariables(&toyCluster{Spec: toySpec{Size: "${SIZE}", Wants: "${OTHER}"}}, fake)
	gomega.NewWithT(t).Expect(filled.(*toyCluster).Spec).To(gomega.Equal(toySpec{Size: awkward, Wants: "${OTHER}"}))
}

// newOwnKinds is a fake that has no built-in kind. A PUT makes one resource of a kind, unless there is one.
func newOwnKinds(cloud *fakecloud.Cloud) Fake {
	vendor := cloud.AddVendor("Acme")
	api := vendor.Serve(fakecloud.Service{Refuse: func(e *fakecloud.Error) fakecloud.Reply { return fakecloud.Text(e.Status, e.Message) }})
	for _, kind := range []fakecloud.Kind{"disk", "backup", "session"} {
		table := fakecloud.NewTable(vendor, kind, fakecloud.Behaviour[struct{}]{
			Summary: func(*fakecloud.Item[struct{}]) fakecloud.Summary { return fakecloud.Summary{Name: "only"} },
		})
		api.Handle("PUT /"+string(kind), fakecloud.Create, kind, func(r *fakecloud.Request) (fakecloud.Reply, error) {
			if it := table.Get("1"); it != nil {
				return fakecloud.Show(r, it)
			}
			return fakecloud.Show(r, table.Add("1", nil, struct{}{}))
		})
	}
	vendor.SetTraits("backup", fakecloud.Traits{Unowned: true})
	vendor.SetTraits("session", fakecloud.Traits{Credential: true})
	vendor.CanOffer("disk class", func(string) bool { return true })
	return vendor
}

func TestScenariosGoByTheTraitsOfAFakesOwnKinds(t *testing.T) {
	t.Parallel()
	operator := callingOperator(Cloud{Name: "Acme", New: newOwnKinds}, func(ctx context.Context, v cloudVisit) (int, error) {
		return v.send(ctx, http.MethodPut, "/"+v.spec["makes"], "", "", nil)
	})
	makes := func(kind string) string {
		return withDoc("I apply:", toyYAML("demo", "{makes: "+kind+"}")) + "* the cloud has 1 " + kind + "\n"
	}
	const (
		deletes  = "* I delete ToyCluster \"demo\"\n"
		noWrites = "* the cloud has received no writes\n"
	)
	runCases(t, operator, []scenarioCase{
		{name: "an ordinary kind leaks", steps: makes("disk") + deletes, fails: "is still in the cloud"},
		{name: "an unowned kind does not", steps: makes("backup") + deletes},
		{name: "nor does a credential", steps: makes("session") + deletes},
		{name: "creating an unowned kind is a write", steps: makes("backup") + noWrites, fails: "no writes"},
		{name: "creating a credential is not", steps: makes("session") + noWrites},
		{name: "a wildcard spares credentials", steps: makes("session") + `* the cloud has received no "create *" calls`},
		{name: "a catalogue of its own", steps: "* the cloud offers the disk class \"fast\"\n" + makes("disk")},
		{name: "a catalogue that it lacks", steps: `* the cloud offers the image "a"`, mistake: `only ["disk class"]`},
	})
}
