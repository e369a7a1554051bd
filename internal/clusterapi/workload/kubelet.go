package workload

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

// Host is a cloud server that was made for a Machine.
type Host struct {
	Cluster    client.ObjectKey
	Machine    object.Key
	Name       string
	ProviderID string
	Running    bool
}

// Kubelet is a scheduler worker with a single item. It does the part of every
// kubelet and of the cloud controller manager: a Node appears once its server
// runs, is ready while it does, and goes with it.
type Kubelet struct {
	Clusters *Clusters
	Hosts    func() []Host
	Now      func() time.Time
	// Ready overrides what the Node of a Machine reports.
	Ready map[object.Key]bool

	// keptOut holds the Machines whose Nodes do not register, each with what to call when one would have.
	keptOut map[object.Key]func()
}

// KeepOut stops a Machine's Node from registering. A Node that is there already stays.
// onMiss runs each time that the Node would have registered.
func (k *Kubelet) KeepOut(machine object.Key, onMiss func()) {
	if k.keptOut == nil {
		k.keptOut = map[object.Key]func(){}
	}
	k.keptOut[machine] = onMiss
}

// LetIn undoes KeepOut, and reports whether there was anything to undo.
func (k *Kubelet) LetIn(machine object.Key) bool {
	_, wasKeptOut := k.keptOut[machine]
	delete(k.keptOut, machine)
	return wasKeptOut
}

// Name names the worker.
func (k *Kubelet) Name() string { return "kubelet" }

// Subject says who does the work.
func (k *Kubelet) Subject(types.NamespacedName) (trace.Actor, object.Key) {
	return trace.Kubernetes, object.Key{}
}

// Work brings every Node in line with its server.
func (k *Kubelet) Work(ctx context.Context, _ types.NamespacedName) error {
	hosts := k.Hosts()
	for _, key := range k.Clusters.keys() {
		c := k.Clusters.byKey[key]
		for _, node := range c.store.List(nodeKind) {
			providerID := object.Text(node, "spec", "providerID")
			if slices.ContainsFunc(hosts, func(h Host) bool { return h.ProviderID == providerID }) {
				continue
			}
			if err := c.publish(ctx, trace.Kubernetes, node.GetName(), c.Client.Delete(ctx, node.DeepCopy())); err != nil {
				return err
			}
		}
	}
	for _, host := range hosts {
		if err := k.report(ctx, host); err != nil {
			return err
		}
	}
	return nil
}

func (k *Kubelet) report(ctx context.Context, host Host) error {
	c, err := k.Clusters.get(ctx, host.Cluster)
	if err != nil {
		return err
	}
	ready := k.readiness(host)
	node := &corev1.Node{}
	if err := c.Get(ctx, client.ObjectKey{Name: host.Name}, node); client.IgnoreNotFound(err) != nil {
		return err
	}
	due, onMiss := node.Name == "" && host.Running, k.keptOut[host.Machine]
	switch {
	case due && onMiss != nil:
		onMiss()
	case due:
		return k.register(ctx, c, host, ready)
	case node.Spec.ProviderID == host.ProviderID && node.Status.Conditions[0].Status != ready.Status:
		node.Status.Conditions[0] = ready
		return c.publish(ctx, trace.Kubernetes, node.Name, c.Status().Update(ctx, node))
	}
	return nil
}

func (k *Kubelet) register(ctx context.Context, c *cluster, host Host, ready corev1.NodeCondition) error {
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: host.Name, Labels: map[string]string{corev1.LabelHostname: host.Name}},
		Spec:       corev1.NodeSpec{ProviderID: host.ProviderID},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{ready}},
	}
	for _, pressure := range []corev1.NodeConditionType{corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure} {
		node.Status.Conditions = append(node.Status.Conditions,
			corev1.NodeCondition{Type: pressure, Status: corev1.ConditionFalse, LastTransitionTime: ready.LastTransitionTime})
	}
	if !c.store.Has(nodeKind) {
		for _, wake := range k.Clusters.onConnect {
			wake(c.key)
		}
	}
	return c.publish(ctx, trace.Kubernetes, node.Name, c.Create(ctx, node))
}

func (k *Kubelet) readiness(host Host) corev1.NodeCondition {
	condition := corev1.NodeCondition{Type: corev1.NodeReady, LastTransitionTime: metav1.NewTime(k.Now())}
	ready, overridden := k.Ready[host.Machine]
	switch {
	case ready || !overridden && host.Running:
		condition.Status, condition.Reason = corev1.ConditionTrue, "KubeletReady"
	case overridden:
		condition.Status, condition.Reason = corev1.ConditionFalse, "KubeletNotReady"
	default:
		condition.Status, condition.Reason = corev1.ConditionUnknown, "NodeStatusUnknown"
	}
	return condition
}
