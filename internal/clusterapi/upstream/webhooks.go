package upstream

import (
	"context"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clusterv1beta1 "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // Cluster API's webhooks need it.
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/core/webhooks/admission"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrlmanager "sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/manager"
)

// ServeWebhooks puts Cluster API's admission webhooks in front of an API
// server, and returns once they are in force.
func ServeWebhooks(ctx context.Context, api *apiserver.Server) (stop func(), err error) {
	// The webhooks also set up conversion from v1beta1, though it is not served.
	scheme := runtime.NewScheme()
	if err := errors.Join(clusterv1.AddToScheme(scheme), clusterv1beta1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle(untrackPath, untrack)
	mgr, err := ctrlmanager.New(api.Admin.Config(api.Transport(api.Admin)), ctrlmanager.Options{
		Scheme:         scheme,
		MapperProvider: manager.FixedMapper(api.Kinds),
		Metrics:        server.Options{BindAddress: "0"},
		WebhookServer:  webhook.NewServer(webhook.Options{WebhookMux: mux}),
	})
	if err != nil {
		return nil, err
	}
	if err := errors.Join(
		(&admission.Cluster{Client: webhookReader{api.Client}}).SetupWebhookWithManager(mgr),
		(&admission.ClusterClass{Client: webhookReader{api.Client}}).SetupWebhookWithManager(mgr),
		(&admission.Machine{}).SetupWebhookWithManager(mgr),
		(&admission.MachineSet{}).SetupWebhookWithManager(mgr),
		(&admission.MachineDeployment{}).SetupWebhookWithManager(mgr),
		(&admission.MachineHealthCheck{}).SetupWebhookWithManager(mgr),
	); err != nil {
		return nil, err
	}

	var calls atomic.Int64
	listener := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		ctx, giveUp := context.WithCancel(r.Context())
		defer giveUp()
		mux.ServeHTTP(w, r.WithContext(context.WithValue(ctx, giveUpKey{}, giveUp)))
	}))
	listener.Config.ErrorLog = log.New(io.Discard, "", 0)
	listener.StartTLS()
	if err = register(ctx, api.Client, listener); err == nil {
		err = apiserver.Await(ctx, "Cluster API's webhooks", func(ctx context.Context) (bool, error) {
			calls.Store(0)
			probe := &clusterv1.Cluster{
				ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "probe"},
				Spec:       clusterv1.ClusterSpec{InfrastructureRef: clusterv1.ContractVersionedObjectReference{APIGroup: "seatrial.dev", Kind: "Probe", Name: "probe"}},
			}
			err := api.Client.Create(ctx, probe, client.DryRunAll)
			const defaultedUntrackedAndValidated = 3
			return calls.Load() == defaultedUntrackedAndValidated, err
		})
	}
	if err != nil {
		listener.Close()
		return nil, err
	}
	return listener.Close, nil
}

func register(ctx context.Context, c client.Client, listener *httptest.Server) error {
	name := metav1.ObjectMeta{Name: "cluster-api"}
	mutating, validating := &admissionv1.MutatingWebhookConfiguration{ObjectMeta: name}, &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: name}
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: listener.Certificate().Raw})
	group, version := clusterv1.GroupVersion.Group, clusterv1.GroupVersion.Version
	for _, kind := range []string{"cluster", "clusterclass", "machine", "machineset", "machinedeployment", "machinehealthcheck"} {
		at := func(verb string) admissionv1.WebhookClientConfig {
			url := listener.URL + "/" + strings.Join([]string{verb, strings.ReplaceAll(group, ".", "-"), version, kind}, "-")
			return admissionv1.WebhookClientConfig{URL: &url, CABundle: authority}
		}
		resource, _ := meta.UnsafeGuessKindToResource(clusterv1.GroupVersion.WithKind(kind))
		on := func(more ...admissionv1.OperationType) []admissionv1.RuleWithOperations {
			return []admissionv1.RuleWithOperations{{
				Operations: append(more, admissionv1.Create, admissionv1.Update),
				Rule:       admissionv1.Rule{APIGroups: []string{group}, APIVersions: []string{version}, Resources: []string{resource.Resource}},
			}}
		}
		validated := on()
		if kind == "cluster" || kind == "clusterclass" {
			validated = on(admissionv1.Delete)
		}
		if kind != "clusterclass" {
			mutating.Webhooks = append(mutating.Webhooks, admissionv1.MutatingWebhook{
				Name: "default." + kind + "." + group, ClientConfig: at("mutate"), Rules: on(),
				SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"}, TimeoutSeconds: new(apiserver.LongestWebhookTimeout),
			})
		}
		validating.Webhooks = append(validating.Webhooks, admissionv1.ValidatingWebhook{
			Name: "validation." + kind + "." + group, ClientConfig: at("validate"), Rules: validated,
			SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"}, TimeoutSeconds: new(apiserver.LongestWebhookTimeout),
		})
	}
	mutating.Webhooks = append(mutating.Webhooks, untrackWebhook(admissionv1.WebhookClientConfig{URL: new(listener.URL + untrackPath), CABundle: authority}))
	return errors.Join(c.Create(ctx, mutating), c.Create(ctx, validating))
}
