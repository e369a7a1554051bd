package conform

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
)

// toyPass is one reconcile of a provider that keeps the contract, but for the rule that is its flaw.
type toyPass struct {
	*toy
	ctx              context.Context
	o                *unstructured.Unstructured
	cluster, machine *unstructured.Unstructured
	status           map[string]any
	conditions       []any
}

func (t *toy) reconcile(ctx context.Context, o *unstructured.Unstructured) (ctrl.Result, error) {
	p := &toyPass{toy: t, ctx: ctx, o: o.DeepCopy(), status: map[string]any{}}
	_, external := o.GetAnnotations()[clusterv1.ManagedByAnnotation]
	if external && !p.breaks("external-untouched") {
		return ctrl.Result{}, nil
	}
	p.cluster = p.get("Cluster", object.ClusterName(o))
	if len(o.GetOwnerReferences()) > 0 {
		p.machine = p.get("Machine", o.GetName())
	}
	if status, ok := o.DeepCopy().Object["status"].(map[string]any); ok {
		p.status = status
	}
	err := p.run()
	if p.status["conditions"] = p.conditions; p.breaks("conditions") || p.conditions == nil {
		delete(p.status, "conditions")
	}
	if p.breaks("settles") {
		p.status["seen"] = t.env.Clock.Now().String()
	}
	err = errors.Join(err, t.client.Patch(ctx, p.o, client.MergeFrom(o)))
	stored := p.o.DeepCopy()
	p.o.Object["status"] = p.status
	if err = errors.Join(err, t.client.Status().Patch(ctx, p.o, client.MergeFrom(stored))); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "The pass failed")
	}
	return ctrl.Result{RequeueAfter: 15 * time.Second}, nil
}

func (t *toy) breaks(rules ...string) bool { return slices.Contains(rules, t.flaw) }

func (p *toyPass) get(kind, name string) *unstructured.Unstructured {
	o := &unstructured.Unstructured{}
	o.SetGroupVersionKind(clusterv1.GroupVersion.WithKind(kind))
	if p.cache.Get(p.ctx, client.ObjectKey{Namespace: p.o.GetNamespace(), Name: name}, o) != nil {
		return nil
	}
	return o
}

func (p *toyPass) report(condition string, holds bool, message string) {
	status := map[bool]string{true: "True", false: "False"}[holds]
	p.conditions = append(p.conditions, map[string]any{"type": condition, "status": status, "reason": "Seen", "message": message})
}

func (p *toyPass) run() (err error) {
	_, paused := p.o.GetAnnotations()[clusterv1.PausedAnnotation]
	// This flaw is that of a provider which only filters events: the annotation holds until something else leads to the object.
	overlooked := p.breaks("pause-annotation") && p.starts > 1
	paused = paused && !overlooked || object.Flag(p.cluster, "spec", "paused") && !p.breaks("pause-cluster", "move-spares-cloud")
	if p.report("Paused", paused && !p.breaks("paused-condition"), ""); paused {
		return nil
	}
	ready := p.breaks("ready-condition")
	defer func() {
		message := ""
		if err != nil && !p.breaks("failure-condition") {
			message = err.Error()
		}
		p.report("Ready", ready, message)
	}()
	owned := len(p.o.GetOwnerReferences()) > 0
	if p.o.GetDeletionTimestamp() != nil {
		return p.remove(owned)
	}
	if !owned && !p.breaks("owner-wait") {
		return nil
	}
	if len(p.o.GetFinalizers()) == 0 && !p.breaks("finalizer-first") && (!p.breaks("finalizer-restored") || !object.Provisioned(p.o)) {
		p.o.SetFinalizers([]string{"toy.test/hold"})
		return nil
	}
	if p.breaks("object-metadata") {
		p.o.SetAnnotations(nil)
	}
	provision := p.provisionCluster
	if p.o.GetKind() == "ToyMachine" {
		provision = p.provisionMachine
	}
	done, err := provision()
	if ready = ready || done; done {
		p.status["initialization"] = map[string]any{"provisioned": true}
	}
	return err
}

func (p *toyPass) provisionCluster() (bool, error) {
	if p.breaks("endpoint-wait", "cluster-provisioned") {
		_, err := p.call(http.MethodPut, "target")
		return true, err
	}
	balancer, err := p.ensure("balancer")
	if balancer.Address == "" {
		return false, err
	}
	if p.breaks("endpoint") {
		balancer.Address = "elsewhere.example.com"
	}
	if p.breaks("move-discovery") {
		_ = p.client.Create(p.ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: p.o.GetNamespace(), Name: "loose"}})
	}
	p.o.Object["spec"] = map[string]any{"controlPlaneEndpoint": map[string]any{"host": balancer.Address, "port": int64(6443)}}
	if p.status["failureDomains"] = []any{map[string]any{"name": "one"}, map[string]any{"name": "two"}}; p.breaks("failure-domains") {
		p.status["failureDomains"] = []any{}
	}
	return true, nil
}

func (p *toyPass) provisionMachine() (bool, error) {
	_, stamped := p.o.GetLabels()[clusterv1.MachineDeploymentNameLabel]
	due := object.Flag(p.cluster, "status", "initialization", "infrastructureProvisioned") && object.Text(p.machine, "spec", "bootstrap", "dataSecretName") != ""
	// Like some real providers, it can place a server only in a failure domain that the Cluster has.
	due = due && p.hasFailureDomains()
	switch {
	case !due && !p.breaks("machine-waits", "owner-wait"), stamped && p.breaks("machine-template"), p.breaks("external-machines"):
		return false, nil
	case p.breaks("move-status") && object.Text(p.o, "spec", "providerID") != "" && p.status["addresses"] == nil:
		return true, nil
	case p.breaks("no-replacement") && p.o.GetLabels()["colour"] != "":
		_, err := p.call(http.MethodDelete, "server")
		return true, err
	}
	server, err := p.ensure("server")
	if server.Address == "" {
		return p.breaks("machine-provisioned"), err
	}
	if _, control := p.o.GetLabels()[clusterv1.MachineControlPlaneLabel]; control || p.breaks("load-balancer-members") {
		_, err = p.ensure("target")
	}
	if p.breaks("complete-when-provisioned") && !object.Provisioned(p.o) {
		return true, err
	}
	wrong := func(rule, value string) string { return cmp.Or(map[string]string{rule: "wrong"}[p.flaw], value) }
	p.o.Object["spec"] = map[string]any{"providerID": "toy://" + wrong("provider-id", server.Name)}
	p.status["failureDomain"] = wrong("placement-reported", server.Zone)
	p.status["addresses"] = []any{map[string]any{"type": "ExternalIP", "address": wrong("addresses", server.Address)}}
	return true, err
}

func (p *toyPass) hasFailureDomains() bool {
	domains, _, _ := unstructured.NestedSlice(p.cluster.Object, "status", "failureDomains")
	return len(domains) > 0
}

func (p *toyPass) remove(owned bool) error {
	if !owned && p.breaks("delete-ownerless") ||
		p.breaks("delete-unprovisioned") && !object.Flag(p.cluster, "status", "initialization", "infrastructureProvisioned") {
		return nil
	}
	for _, kind := range map[string][]string{"ToyCluster": {"balancer"}, "ToyMachine": {"target", "server"}}[p.o.GetKind()] {
		_, err := p.call(http.MethodDelete, kind)
		if gone := errors.Is(err, errMissing); gone && p.breaks("delete-missing") || err != nil && !gone && !p.breaks("finalizer-last") {
			return err
		}
	}
	p.o.SetFinalizers(nil)
	return nil
}

func (p *toyPass) ensure(kind string) (toyResource, error) {
	found, err := p.call(http.MethodGet, kind)
	if errors.Is(err, errMissing) {
		return p.call(http.MethodPut, kind)
	}
	return found, err
}

func (p *toyPass) call(method, kind string) (toyResource, error) {
	name, zone, token := p.o.GetName(), cmp.Or(object.Text(p.machine, "spec", "failureDomain"), "one"), object.ClusterName(p.o)
	if p.breaks("move-adopts", "move-manageable") {
		name = string(p.o.GetUID())
	}
	if p.breaks("placement") {
		zone = "one"
	}
	secret := &corev1.Secret{}
	if !p.breaks("own-credentials") && p.client.Get(p.ctx, client.ObjectKey{Namespace: p.o.GetNamespace(), Name: token + "-credentials"}, secret) == nil {
		token = string(secret.Data["token"])
	}
	bootstrap := &corev1.Secret{}
	if method == http.MethodPut && kind == "server" && !p.breaks("bootstrap-data") {
		// A toy that does not wait for the data sends none.
		_ = p.client.Get(p.ctx, client.ObjectKey{Namespace: p.o.GetNamespace(), Name: object.Text(p.machine, "spec", "bootstrap", "dataSecretName")}, bootstrap)
	}
	return p.send(p.ctx, method, fmt.Sprintf("/%s/%s?zone=%s&token=%s", kind, name, zone, token), bootstrap.Data["value"])
}
