package upstream

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/controllers/clustercache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/seatrial/seatrial/internal/clock"
)

// healthView is the MachineHealthCheck controller's client. That controller
// measures its timeouts on the wall clock, where every virtual time is long
// past. So a time whose timeout still runs in virtual time is shown as far in
// the future, and the controller is woken when it has run out.
type healthView struct {
	client.Client
	now func() time.Time

	// These belong to the reconcile under way.
	checks  clusterv1.MachineHealthCheckChecks
	cluster clusterv1.Cluster
	wakeIn  time.Duration
}

func (v *healthView) around(next reconcile.Reconciler) reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
		v.wakeIn = 0
		result, err := next.Reconcile(ctx, request)
		if result.RequeueAfter > clock.Limit {
			result.RequeueAfter = v.wakeIn
		}
		return result, err
	})
}

// show returns what the controller should see of a time that starts a timeout.
func (v *healthView) show(since metav1.Time, seconds *int32) metav1.Time {
	left := since.Add(time.Duration(ptr.Deref(seconds, 0)) * time.Second).Sub(v.now())
	if left <= 0 {
		return since
	}
	if v.wakeIn == 0 || left < v.wakeIn {
		v.wakeIn = left
	}
	return metav1.NewTime(time.Now().Add(2 * clock.Limit))
}

func (v *healthView) Get(ctx context.Context, key client.ObjectKey, out client.Object, opts ...client.GetOption) error {
	err := v.Client.Get(ctx, key, out, opts...)
	switch o := out.(type) {
	case *clusterv1.MachineHealthCheck:
		v.checks = o.Spec.Checks
	case *clusterv1.Cluster:
		v.cluster = *o
	}
	return err
}

func (v *healthView) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	err := v.Client.List(ctx, list, opts...)
	if machines, ok := list.(*clusterv1.MachineList); ok {
		for n := range machines.Items {
			v.showMachine(&machines.Items[n])
		}
	}
	return err
}

func (v *healthView) showMachine(machine *clusterv1.Machine) {
	if !machine.Status.NodeRef.IsDefined() {
		// The wait for a Node starts with the last of these.
		since := machine.CreationTimestamp
		for _, milestone := range []*metav1.Condition{
			meta.FindStatusCondition(v.cluster.Status.Conditions, clusterv1.ClusterControlPlaneInitializedCondition),
			meta.FindStatusCondition(v.cluster.Status.Conditions, clusterv1.ClusterInfrastructureReadyCondition),
			meta.FindStatusCondition(machine.Status.Conditions, clusterv1.MachineInfrastructureReadyCondition),
		} {
			if milestone != nil && milestone.Status == metav1.ConditionTrue && since.Before(&milestone.LastTransitionTime) {
				since = milestone.LastTransitionTime
			}
		}
		timeout := ptr.Deref(v.checks.NodeStartupTimeoutSeconds, clusterv1.DefaultNodeStartupTimeoutSeconds)
		machine.CreationTimestamp = v.show(since, &timeout)
	}
	for _, check := range v.checks.UnhealthyMachineConditions {
		if c := meta.FindStatusCondition(machine.Status.Conditions, check.Type); c != nil && c.Status == check.Status {
			c.LastTransitionTime = v.show(c.LastTransitionTime, check.TimeoutSeconds)
		}
	}
}

// healthClusters shows Nodes in the same way.
type healthClusters struct {
	clustercache.ClusterCache
	view *healthView
}

func (h healthClusters) GetClient(ctx context.Context, key client.ObjectKey) (client.Client, error) {
	workload, err := h.ClusterCache.GetClient(ctx, key)
	return healthNodes{workload, h.view}, err
}

type healthNodes struct {
	client.Client
	view *healthView
}

func (h healthNodes) Get(ctx context.Context, key client.ObjectKey, out client.Object, opts ...client.GetOption) error {
	err := h.Client.Get(ctx, key, out, opts...)
	if node, ok := out.(*corev1.Node); ok {
		for _, check := range h.view.checks.UnhealthyNodeConditions {
			for n, c := range node.Status.Conditions {
				if c.Type == check.Type && c.Status == check.Status {
					node.Status.Conditions[n].LastTransitionTime = h.view.show(c.LastTransitionTime, check.TimeoutSeconds)
				}
			}
		}
	}
	return err
}
