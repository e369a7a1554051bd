package upstream

import (
	"context"
	"errors"
	"net/http"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	clusterv1beta1 "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // Cluster API's webhooks need it.
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/core/webhooks/admission"
	ctrlmanager "sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/webhooks"
	"github.com/seatrial/seatrial/internal/manager"
)

// Webhooks returns Cluster API's admission webhooks, for an API server.
func Webhooks(api *apiserver.Server) (none webhooks.Configuration, _ error) {
	// The webhooks also set up conversion from v1beta1, though it is not served.
	scheme := runtime.NewScheme()
	if err := errors.Join(clusterv1.AddToScheme(scheme), clusterv1beta1.AddToScheme(scheme)); err != nil {
		return none, err
	}
	mux := http.NewServeMux()
	mgr, err := ctrlmanager.New(api.Admin.Config(api.Transport(api.Admin)), ctrlmanager.Options{
		Scheme:         scheme,
		MapperProvider: manager.FixedMapper(api.Kinds),
		Metrics:        server.Options{BindAddress: "0"},
		WebhookServer:  webhook.NewServer(webhook.Options{WebhookMux: mux}),
	})
	if err != nil {
		return none, err
	}
	if err := errors.Join(
		(&admission.Cluster{Client: webhookReader{api.Client}}).SetupWebhookWithManager(mgr),
		(&admission.ClusterClass{Client: webhookReader{api.Client}}).SetupWebhookWithManager(mgr),
		(&admission.Machine{}).SetupWebhookWithManager(mgr),
		(&admission.MachineSet{}).SetupWebhookWithManager(mgr),
		(&admission.MachineDeployment{}).SetupWebhookWithManager(mgr),
		(&admission.MachineHealthCheck{}).SetupWebhookWithManager(mgr),
	); err != nil {
		return none, err
	}

	all := configuration()
	all.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, giveUp := context.WithCancel(r.Context())
		defer giveUp()
		mux.ServeHTTP(w, r.WithContext(context.WithValue(ctx, giveUpKey{}, giveUp)))
	})
	return all, nil
}

func configuration() webhooks.Configuration {
	all := webhooks.Configuration{Name: "cluster-api"}
	group, version := clusterv1.GroupVersion.Group, clusterv1.GroupVersion.Version
	for _, kind := range []string{"cluster", "clusterclass", "machine", "machineset", "machinedeployment", "machinehealthcheck"} {
		at := func(verb string) admissionv1.WebhookClientConfig {
			return webhooks.At("/" + strings.Join([]string{verb, strings.ReplaceAll(group, ".", "-"), version, kind}, "-"))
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
			all.Mutating = append(all.Mutating, admissionv1.MutatingWebhook{
				Name: "default." + kind + "." + group, ClientConfig: at("mutate"), Rules: on(),
				SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"},
			})
		}
		all.Validating = append(all.Validating, admissionv1.ValidatingWebhook{
			Name: "validation." + kind + "." + group, ClientConfig: at("validate"), Rules: validated,
			SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"},
		})
	}
	return all
}
