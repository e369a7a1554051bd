package controller

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/machine"
	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/internal/watch"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
)

// wakers turn an event into requests for the objects that it matters to.
type wakers struct {
	cache     client.Reader
	clusters  watch.Targets[*infrav1.StackitCluster]
	machines  watch.Targets[*infrav1.StackitMachine]
	templates watch.Targets[*infrav1.StackitMachineTemplate]
}

func newWakers(cache client.Reader) wakers {
	return wakers{
		cache:    cache,
		clusters: watch.Targets[*infrav1.StackitCluster]{Reader: cache, NewList: func() client.ObjectList { return &infrav1.StackitClusterList{} }},
		machines: watch.Targets[*infrav1.StackitMachine]{Reader: cache, NewList: func() client.ObjectList { return &infrav1.StackitMachineList{} }},
		templates: watch.Targets[*infrav1.StackitMachineTemplate]{
			Reader: cache, NewList: func() client.ObjectList { return &infrav1.StackitMachineTemplateList{} },
		},
	}
}

func (w wakers) clustersForSecret(ctx context.Context, secret client.ObjectKey) []ctrl.Request {
	return w.clusters.Requests(ctx, func(c *infrav1.StackitCluster) bool {
		return secretOf(c) == secret || takesCloudInitFrom(c, "Secret", secret)
	})
}

func (w wakers) clustersForConfigMap(ctx context.Context, configMap client.ObjectKey) []ctrl.Request {
	return w.clusters.Requests(ctx, func(c *infrav1.StackitCluster) bool {
		return takesCloudInitFrom(c, "ConfigMap", configMap)
	}, client.InNamespace(configMap.Namespace))
}

func takesCloudInitFrom(c *infrav1.StackitCluster, kind string, key client.ObjectKey) bool {
	ref := c.Spec.Bastion.CloudInitRef
	return ref != nil && ref.Kind == kind && key == client.ObjectKey{Namespace: c.Namespace, Name: string(ref.Name)}
}

// clusterForMachine spares the cluster a pass for each change to a worker.
func (w wakers) clusterForMachine(ctx context.Context, m client.Object) []ctrl.Request {
	owning, _ := owner.Machine(ctx, w.cache, m) // If the cache cannot tell, the periodic check catches up.
	return w.clusters.Requests(ctx, func(c *infrav1.StackitCluster) bool {
		return owner.BelongsTo(m, c) && (!c.DeletionTimestamp.IsZero() ||
			c.Spec.Bastion.Enabled && c.Status.Bastion.NodeSecurityGroupID == "" ||
			machine.IsControlPlane(owning) || slices.Contains(c.Status.APIServerTargets, m.GetName()))
	}, client.InNamespace(m.GetNamespace()))
}

func (w wakers) machinesForSecret(ctx context.Context, secret client.ObjectKey) []ctrl.Request {
	requests := machine.BootstrappedBy(ctx, w.cache, machineKind, secret)
	for _, c := range w.clusters.Find(ctx, func(c *infrav1.StackitCluster) bool { return secretOf(c) == secret }) {
		requests = append(requests, w.machines.InCluster(ctx, c.Namespace, owner.ClusterName(c))...)
	}
	return requests
}

func (w wakers) templatesForSecret(ctx context.Context, secret client.ObjectKey) []ctrl.Request {
	var requests []ctrl.Request
	for _, c := range w.clusters.Find(ctx, func(c *infrav1.StackitCluster) bool { return secretOf(c) == secret }) {
		requests = append(requests, w.templates.InCluster(ctx, c.Namespace, owner.ClusterName(c))...)
	}
	return requests
}

// machinesForPool wakes the machines that are in the pool or should be. Both versions of
// an updated cluster pass through here, so a machine that has just left is among them.
func (w wakers) machinesForPool(ctx context.Context, changed client.Object) []ctrl.Request {
	c, ok := changed.(*infrav1.StackitCluster)
	if !ok {
		return nil
	}
	return w.machines.Requests(ctx, func(m *infrav1.StackitMachine) bool {
		ready := meta.FindStatusCondition(m.Status.Conditions, phase.Ready)
		waiting := ready != nil && (ready.Reason == waitingForTarget || ready.Reason == loadBalancerTargetError)
		return owner.ClusterName(m) == owner.ClusterName(c) && (waiting || slices.Contains(c.Status.APIServerTargets, m.Name))
	}, client.InNamespace(c.Namespace))
}

// The views below hold the fields of one kind that the other kind's controller acts on.

type machineView struct {
	cluster   string
	deleting  bool
	addresses []clusterv1.MachineAddress
	// known differs from having addresses only after a move.
	known bool
}

func asClusterSeesIt(m *infrav1.StackitMachine) machineView {
	view := machineView{cluster: owner.ClusterName(m), deleting: !m.DeletionTimestamp.IsZero()}
	if m.Spec.ProviderID != "" && m.Status.InstanceState != "" {
		view.known, view.addresses = true, m.Status.Addresses
	}
	return view
}

type clusterView struct {
	cluster, nodeGroup    string
	provisioned, deleting bool
	paused, external      bool
	failureDomains        []clusterv1.FailureDomain
}

func asMachinesSeeIt(c *infrav1.StackitCluster) clusterView {
	return clusterView{
		cluster:        owner.ClusterName(c),
		nodeGroup:      c.Status.Bastion.NodeSecurityGroupID,
		provisioned:    c.Status.Initialization.Provisioned,
		deleting:       !c.DeletionTimestamp.IsZero(),
		paused:         owner.PauseCause(nil, c) != "",
		external:       owner.ExternallyManaged(c),
		failureDomains: c.Status.FailureDomains,
	}
}

type poolView struct {
	members []string
	trouble string
}

func poolOf(c *infrav1.StackitCluster) poolView {
	return poolView{members: c.Status.APIServerTargets, trouble: poolTrouble(c)}
}
