package seatrial

import (
	"context"
	"errors"
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/steps"
)

type toyCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              toySpec `json:"spec"`
}

type toySpec struct {
	Size string `json:"size,omitempty"`
	// Cached and Live name ConfigMaps that the validating webhook looks for, with and without the manager's cache.
	Cached string `json:"cached,omitempty"`
	Live   string `json:"live,omitempty"`
	// Wants is the size that the controller gives it.
	Wants string `json:"wants,omitempty"`
}

func (c *toyCluster) DeepCopyObject() runtime.Object {
	return &toyCluster{c.TypeMeta, *c.DeepCopy(), c.Spec}
}

func addToyCluster(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "infrastructure.toy.test", Version: "v1"}
	scheme.AddKnownTypeWithName(version.WithKind("ToyCluster"), &toyCluster{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}

// toyOperator is a controller and both sorts of webhook, written as kubebuilder lays them out.
type toyOperator struct {
	cached client.Client
	live   client.Reader
}

func (o toyOperator) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	c := &toyCluster{}
	if err := o.cached.Get(ctx, request.NamespacedName, c); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if c.Spec.Wants == "" {
		return reconcile.Result{}, nil
	}
	c.Spec.Size, c.Spec.Wants = c.Spec.Wants, ""
	return reconcile.Result{}, o.cached.Update(ctx, c)
}

func (toyOperator) Default(_ context.Context, c *toyCluster) error {
	if c.Spec.Size == "" {
		c.Spec.Size = "small"
	}
	return nil
}

func (o toyOperator) ValidateCreate(ctx context.Context, c *toyCluster) (admission.Warnings, error) {
	if c.Spec.Size == "huge" {
		return nil, errors.New("that is too big")
	}
	return nil, errors.Join(needConfigMap(ctx, o.cached, c.Spec.Cached), needConfigMap(ctx, o.live, c.Spec.Live))
}

func (o toyOperator) ValidateUpdate(ctx context.Context, _, c *toyCluster) (admission.Warnings, error) {
	return o.ValidateCreate(ctx, c)
}

func (toyOperator) ValidateDelete(_ context.Context, c *toyCluster) (admission.Warnings, error) {
	if c.Name == "precious" {
		return nil, errors.New("it must stay")
	}
	return nil, nil
}

func needConfigMap(ctx context.Context, reader client.Reader, name string) error {
	if name == "" {
		return nil
	}
	if err := reader.Get(ctx, client.ObjectKey{Namespace: "default", Name: name}, &corev1.ConfigMap{}); err != nil {
		return fmt.Errorf("it lacks its settings: %w", err)
	}
	return nil
}

func withWebhooks() Operator {
	operator := idle()
	operator.AddToScheme = addToyCluster
	operator.Webhooks = []string{"testdata/library/webhooks.yaml"}
	return operator
}

func TestTheOperatorsWebhooksAreServed(t *testing.T) {
	t.Parallel()
	operator := withWebhooks()
	operator.Setup = func(_ context.Context, mgr manager.Manager, env Environment) error {
		toy := toyOperator{mgr.GetClient(), mgr.GetAPIReader()}
		webhooks := builder.WebhookManagedBy(mgr, &toyCluster{}).WithDefaulter(toy)
		if env.WatchFilter != "forgetful" {
			webhooks = webhooks.WithValidator(toy)
		}
		return errors.Join(webhooks.Complete(), builder.ControllerManagedBy(mgr).For(&toyCluster{}).Complete(toy))
	}
	operator.Steps = []steps.Step{{
		Wording: `I start the operator and at once create a toy`,
		Bind: func(steps.Args) steps.Action {
			return func(ctx context.Context, w *world.World) error {
				toy := &toyCluster{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "a"}}
				return errors.Join(w.StartOperator(), w.Client().Create(ctx, toy))
			}
		},
	}}
	apply := func(spec string) string { return withDoc("I apply:", toyYAML("a", spec)) }
	refused := func(why, spec string) string {
		return withDoc(`applying this is refused with "`+why+`":`, toyYAML("a", spec))
	}
	hasSize := func(size string) string {
		return `* ToyCluster "a" satisfies "self.spec.size == '` + size + `'"` + "\n"
	}
	runCases(t, operator, []scenarioCase{
		{name: "the first object gets its default", steps: apply("{}") + hasSize("small")},
		{name: "a creation is refused", steps: refused("too big", "{size: huge}")},
		{name: "a refusal fails a step", steps: apply("{size: huge}"), fails: "too big"},
		{name: "an update is refused", steps: apply("{}") + withDoc(`patching ToyCluster "a" is refused with "too big":`, "spec: {size: huge}")},
		{name: "a deletion is refused", steps: withDoc("I apply:", toyYAML("precious", "{}")) + `* deleting ToyCluster "precious" is refused with "must stay"`},
		{name: "the operator's own write is admitted", steps: apply("{wants: large}") + hasSize("large")},
		{name: "the operator's own write is refused", steps: apply("{wants: huge}") + "* 1 minute passes\n" + hasSize("small")},
		{name: "a webhook finds nothing in the cache", steps: refused("not found", "{cached: settings}")},
		{name: "a webhook finds nothing in the API server", steps: refused("not found", "{live: settings}")},
		{
			name:  "a webhook reads what the same step has written, also in mid-reconcile",
			steps: withDoc("I apply:", configMapYAML("settings")+"\n---\n"+toyYAML("a", "{cached: settings, live: settings, wants: large}")) + hasSize("large"),
		},
		{name: "after a restart", steps: "* the operator restarts\n" + refused("too big", "{size: huge}")},
		{
			name:  "after a crash",
			steps: "* the operator crashes after a write to ToyCluster and restarts\n" + apply("{wants: large}") + refused("too big", "{size: huge}"),
		},
		{name: "straight after a start", steps: "* the operator stops\n* I start the operator and at once create a toy\n" + hasSize("small")},
		{name: "a stopped operator admits everything", steps: "* the operator stops\n" + apply("{size: huge}") + hasSize("huge")},
		{
			name:  "a webhook that Setup forgets",
			steps: "* the operator runs with the watch filter \"forgetful\"\n" + apply("{}"),
			fails: "a webhook at /validate-infrastructure-toy-test-v1-toycluster",
		},
	})
}
