package world

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/ports"
)

// The relay's paths: the operator's own come after relayPrefix.
const relayPrefix, fencePath, probePath = "/operator", "/fence", "/probe"

// receiveOutside readies a control plane for an outside operator. Its webhooks are registered once
// for all scenarios, with a relay that passes requests on to whichever process runs at the time.
func (h *Host) receiveOutside(ctx context.Context, api *apiserver.Server) (stop func(), err error) {
	family := h.blueprint.outsideFamily()
	if family == nil {
		return func() {}, nil
	}
	if err := api.InstallAll(ctx); err != nil {
		return nil, err
	}
	var probes atomic.Int64
	relay := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if world := h.world.Load(); world != nil && r.URL.Path != probePath {
			world.guest.admit(w, r)
			return
		}
		probes.Add(1)
		admitAll.ServeHTTP(w, r)
	}))
	relay.Config.ErrorLog = log.New(io.Discard, "", 0)
	relay.StartTLS()

	validating, mutating := relayedWebhooks(family, relay)
	if err = errors.Join(api.Client.Create(ctx, validating), api.Client.Create(ctx, mutating)); err == nil {
		err = apiserver.Await(ctx, "the operator's webhooks", func(ctx context.Context) (bool, error) {
			probes.Store(0)
			probe := metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "probe", Labels: map[string]string{probeLabel: ""}}
			err := api.Client.Create(ctx, &corev1.ConfigMap{ObjectMeta: probe}, client.DryRunAll)
			const mutatedAndValidated = 2
			return probes.Load() >= mutatedAndValidated, err
		})
	}
	if err != nil {
		relay.Close()
		return nil, err
	}
	return relay.Close, nil
}

func relayedWebhooks(family *loadedFamily, relay *httptest.Server) (*admissionv1.ValidatingWebhookConfiguration, *admissionv1.MutatingWebhookConfiguration) {
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: relay.Certificate().Raw})
	at := func(path string) admissionv1.WebhookClientConfig {
		return admissionv1.WebhookClientConfig{URL: new(relay.URL + path), CABundle: authority}
	}
	timeout := new(apiserver.LongestWebhookTimeout)

	probe, fence := probeWebhook(), probeWebhook()
	probe.ClientConfig = at(probePath)
	// Admission sees an object as it would be stored, whoever writes it and however, and before any watch does.
	fence.Name, fence.ClientConfig, fence.ObjectSelector, fence.TimeoutSeconds = "fence.seatrial.dev", at(fencePath), nil, timeout
	fence.Rules = []admissionv1.RuleWithOperations{{
		Operations: []admissionv1.OperationType{admissionv1.Create, admissionv1.Update},
		Rule:       admissionv1.Rule{APIVersions: []string{"*"}, Resources: []string{"*"}},
	}}
	for _, kind := range family.kinds {
		if groups := &fence.Rules[0].APIGroups; !slices.Contains(*groups, kind.Group) {
			*groups = append(*groups, kind.Group)
		}
	}

	name := metav1.ObjectMeta{Name: "outside-operator"}
	validating := &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: name, Webhooks: []admissionv1.ValidatingWebhook{probe, fence}}
	mutating := &admissionv1.MutatingWebhookConfiguration{ObjectMeta: name, Webhooks: []admissionv1.MutatingWebhook{{
		Name: probe.Name, ClientConfig: probe.ClientConfig, Rules: probe.Rules, ObjectSelector: probe.ObjectSelector,
		SideEffects: probe.SideEffects, AdmissionReviewVersions: probe.AdmissionReviewVersions,
	}}}
	for _, webhook := range family.Outside.Profile.Validating {
		webhook.ClientConfig, webhook.TimeoutSeconds = at(relayPrefix+*webhook.ClientConfig.URL), timeout
		validating.Webhooks = append(validating.Webhooks, *webhook.DeepCopy())
	}
	for _, webhook := range family.Outside.Profile.Mutating {
		webhook.ClientConfig, webhook.TimeoutSeconds = at(relayPrefix+*webhook.ClientConfig.URL), timeout
		mutating.Webhooks = append(mutating.Webhooks, *webhook.DeepCopy())
	}
	return validating, mutating
}

// admit answers for the fence, and otherwise lets the operator answer. While it is not running, all is admitted.
func (g *guest) admit(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	var review struct {
		Request struct{ Object *unstructured.Unstructured }
	}
	if err = errors.Join(err, json.Unmarshal(body, &review)); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	if o := review.Request.Object; o != nil {
		if refusal := g.family.Outside.Admit(o); refusal != nil {
			g.fail(fmt.Errorf("%s is refused: %w", object.KeyOf(o), refusal))
			(&admission.Webhook{Handler: admission.HandlerFunc(func(context.Context, admission.Request) admission.Response {
				return admission.Denied(refusal.Error())
			})}).ServeHTTP(w, r)
			return
		}
	}
	run := g.running.Load()
	path, relayed := strings.CutPrefix(r.URL.RequestURI(), relayPrefix)
	if !relayed || run == nil || !run.up.Load() {
		admitAll.ServeHTTP(w, r)
		return
	}

	answered := make(chan struct{})
	defer close(answered)
	go func() {
		select {
		case g.admissions <- answered:
		case <-answered:
		}
	}()
	if err := run.askWebhook(r.Context(), w, path, body); err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}

func (run *incarnation) askWebhook(ctx context.Context, w http.ResponseWriter, path string, review []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "https://"+net.JoinHostPort(ports.Loopback, run.webhookPort)+path, bytes.NewReader(review))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, reply, err := exchange(&http.Transport{TLSClientConfig: servingCert().trust, DisableKeepAlives: true}, request) //nolint:bodyclose // exchange does.
	if err == nil {
		writeReply(w, response.StatusCode, response.Header, reply)
	}
	return err
}

// servesWebhooks shakes hands, since a bare connection would leave an error in the operator's log.
func (run *incarnation) servesWebhooks() bool {
	connection, err := tls.DialWithDialer(&net.Dialer{Timeout: time.Second}, "tcp", net.JoinHostPort(ports.Loopback, run.webhookPort), servingCert().trust)
	return err == nil && connection.Close() == nil
}

// admitting lets the operator's webhooks, which a write may wait for, look things up in its caches, the API server and the cloud.
func (g *guest) admitting(next http.RoundTripper) http.RoundTripper {
	if g == nil || !g.family.Outside.Profile.HasWebhooks() {
		return next
	}
	return apiserver.RoundTripper(func(request *http.Request) (response *http.Response, err error) {
		if request.Method == http.MethodGet {
			return next.RoundTrip(request)
		}
		g.showAll()
		returned := make(chan struct{})
		go func() {
			defer close(returned)
			response, err = next.RoundTrip(request) //nolint:bodyclose // The caller does.
		}()
		var answered <-chan struct{}
		var lookups chan func()
		for admissions := g.admissions; ; {
			select {
			case <-returned:
				return response, err
			case answered = <-admissions:
				admissions, lookups = nil, g.lookups
			case <-answered:
				admissions, lookups, answered = g.admissions, nil, nil
			case work := <-lookups:
				work()
			}
		}
	})
}

// certificate is what an operator serves its webhooks with, and how the relay trusts that.
type certificate struct {
	cert, key []byte
	trust     *tls.Config
	err       error
}

var servingCert = sync.OnceValue(func() (c certificate) {
	c.cert, c.key, c.err = cert.GenerateSelfSignedCertKey(ports.Loopback, nil, nil)
	c.trust = &tls.Config{RootCAs: x509.NewCertPool()}
	c.trust.RootCAs.AppendCertsFromPEM(c.cert)
	return c
})

func writeServingCert(dir string) error {
	c := servingCert()
	return errors.Join(c.err, os.MkdirAll(dir, 0o700),
		os.WriteFile(filepath.Join(dir, corev1.TLSCertKey), c.cert, 0o600), os.WriteFile(filepath.Join(dir, corev1.TLSPrivateKeyKey), c.key, 0o600))
}
