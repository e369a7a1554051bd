package world

import (
	"context"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync/atomic"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/trace"
)

// Admitter is a Member that serves the validating webhooks of its family's Config.
// They are in force even while the operator is stopped, as if another replica served them.
type Admitter interface {
	// Webhooks returns the handlers by their paths, for one request. The client is the
	// operator's, with no cache. A path with no handler admits everything.
	Webhooks(live client.Client) map[string]http.Handler
}

const probeLabel = "seatrial.dev/webhook-probe"

var admitAll = &admission.Webhook{Handler: admission.HandlerFunc(func(context.Context, admission.Request) admission.Response {
	return admission.Allowed("")
})}

// serveFamilyWebhooks registers the families' webhooks once for all scenarios, because
// the API server takes up their coming and going in the background.
func (h *Host) serveFamilyWebhooks(ctx context.Context, api *apiserver.Server) (stop func(), err error) {
	if len(h.blueprint.webhooks) == 0 {
		return func() {}, nil
	}
	var probed atomic.Bool
	listener := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		probed.Store(true)
		h.world.Load().webhookAt(r.URL.Path).ServeHTTP(w, r)
	}))
	listener.Config.ErrorLog = log.New(io.Discard, "", 0)
	listener.StartTLS()

	// One configuration comes into force as a whole, so the probe speaks for the rest.
	config := &admissionv1.ValidatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "families"}, Webhooks: append([]admissionv1.ValidatingWebhook{probeWebhook()}, h.blueprint.webhooks...),
	}
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: listener.Certificate().Raw})
	for i, webhook := range config.Webhooks {
		webhook.ClientConfig = admissionv1.WebhookClientConfig{URL: new(listener.URL + *webhook.ClientConfig.URL), CABundle: authority}
		webhook.TimeoutSeconds = new(apiserver.LongestWebhookTimeout)
		config.Webhooks[i] = *webhook.DeepCopy()
	}
	if err = api.Client.Create(ctx, config); err == nil {
		err = apiserver.Await(ctx, "the families' webhooks", func(ctx context.Context) (bool, error) {
			probe := metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "probe", Labels: map[string]string{probeLabel: ""}}
			err := api.Client.Create(ctx, &corev1.ConfigMap{ObjectMeta: probe}, client.DryRunAll)
			return probed.Load(), err
		})
	}
	if err != nil {
		listener.Close()
		return nil, err
	}
	return listener.Close, nil
}

func probeWebhook() admissionv1.ValidatingWebhook {
	return admissionv1.ValidatingWebhook{
		Name: "probe.seatrial.dev", ClientConfig: admissionv1.WebhookClientConfig{URL: new("/")},
		SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"},
		ObjectSelector: &metav1.LabelSelector{MatchLabels: map[string]string{probeLabel: ""}},
		Rules: []admissionv1.RuleWithOperations{{
			Operations: []admissionv1.OperationType{admissionv1.Create},
			Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"configmaps"}},
		}},
	}
}

// addWebhooks takes in a family's webhooks, each with the URL /FAMILY/PATH.
func (b *Blueprint) addWebhooks(family Family) error {
	configs, err := readAll[admissionv1.ValidatingWebhookConfiguration](family.Config, "webhook/manifests.yaml")
	for _, config := range configs {
		if config.Kind != "ValidatingWebhookConfiguration" {
			return fmt.Errorf("webhook/manifests.yaml has a %s: only validating webhooks are served", config.Kind)
		}
		for _, webhook := range config.Webhooks {
			service := webhook.ClientConfig.Service
			if service == nil || service.Path == nil {
				return fmt.Errorf("the webhook %s needs clientConfig.service.path", webhook.Name)
			}
			webhook.ClientConfig = admissionv1.WebhookClientConfig{URL: new(path.Join("/", family.Name, *service.Path))}
			b.webhooks = append(b.webhooks, webhook)
		}
	}
	return err
}

// webhookAt returns the handler for /FAMILY/PATH. Before the first scenario there is no world.
func (w *World) webhookAt(url string) http.Handler {
	if w == nil {
		return admitAll
	}
	family, rest, _ := strings.Cut(strings.TrimPrefix(url, "/"), "/")
	member, ok := w.members[family].(Admitter)
	if !ok {
		return admitAll
	}
	user := w.server.Users[userOf(family)]
	live, err := client.New(user.Config(w.transport(trace.Operator, user)), client.Options{Scheme: w.host.blueprint.scheme, Mapper: w.server.Kinds})
	if err != nil {
		_ = w.breakDown(err)
		return admitAll
	}
	if handler := member.Webhooks(live)["/"+rest]; handler != nil {
		return handler
	}
	return admitAll
}
