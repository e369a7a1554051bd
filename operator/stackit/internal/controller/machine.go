package controller

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/seatrial/seatrial/operator/internal/machine"
	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

// machinePass is one reconcile of a StackitMachine.
type machinePass struct {
	*phase.Pass[*infrav1.StackitMachine]
	connection

	// Earlier phases leave these for later ones.
	infrastructure *infrav1.StackitCluster
	userData       []byte
	server         project.Server
}

func (m *machinePass) plan() phase.Plan {
	m.pending().Recall()
	return phase.Plan{
		Reconcile: []phase.Phase{
			{Run: m.awaitInfrastructure},
			{Condition: instanceReady, Run: m.checkZone},
			{Condition: bootstrapReady, Run: m.readBootstrapData},
			{Condition: phase.CredentialsReady, Run: m.connect},
			{Run: m.join},
			{Run: m.AddFinalizer},
			{Condition: instanceReady, Run: m.reconcileServer},
			{Run: m.admitBastion},
			{Run: m.awaitTarget},
		},
		Delete: []phase.Phase{
			{Run: m.rejoin},
			{Run: m.findInfrastructure},
			{Run: m.awaitTargetRemoval},
			{Condition: phase.CredentialsReady, Run: m.connect},
			{Condition: instanceReady, Run: m.deleteServer},
		},
	}
}

func (m *machinePass) join(context.Context) phase.Outcome {
	machine.Join(&m.Object.ObjectMeta, m.infrastructure.Name)
	return phase.Next()
}

// rejoin holds the deletion of a machine whose project cannot be found, as its server would stay behind.
func (m *machinePass) rejoin(ctx context.Context) phase.Outcome {
	if err := machine.Rejoin(ctx, m.Client, machineKind, &m.Object.ObjectMeta); err != nil {
		return phase.Fail(infrastructureNotReady, err)
	}
	if m.Cluster == nil && owner.ClusterName(m.Object) == "" && m.Object.Annotations[owner.InfrastructureAnnotation] == "" {
		return phase.Stuck(infrastructureNotReady,
			"nothing says which project holds the machine's server: name its StackitCluster in the annotation %s", owner.InfrastructureAnnotation)
	}
	return phase.Next()
}

// hasRun reports whether the machine has had a running server, and so has spent its bootstrap data.
func (m *machinePass) hasRun() bool { return m.Object.Spec.ProviderID != "" }

func (m *machinePass) connect(ctx context.Context) phase.Outcome {
	return m.open(ctx, m.Live, m.infrastructure)
}

func (m *machinePass) findInfrastructure(ctx context.Context) phase.Outcome {
	var err error
	m.infrastructure, err = machine.InfrastructureCluster[infrav1.StackitCluster](ctx, m.Client, m.Cluster, m.Object, &infrav1.StackitClusterList{})
	if err == nil && m.infrastructure == nil {
		return phase.Wait(onEvent, infrastructureNotReady, "waiting for the cluster's StackitCluster, which has the project and the credentials")
	}
	return phase.Check(infrastructureNotReady, err)
}

// awaitInfrastructure goes by provisioned, not ready: trouble with the bastion must not stall machines.
func (m *machinePass) awaitInfrastructure(ctx context.Context) phase.Outcome {
	if outcome := m.findInfrastructure(ctx); !outcome.OK() || m.hasRun() || m.Object.Status.InstanceID != "" {
		return outcome
	}
	switch {
	case !m.infrastructure.DeletionTimestamp.IsZero():
		return phase.Wait(onEvent, infrastructureNotReady, "StackitCluster %s is being deleted", m.infrastructure.Name)
	case !m.infrastructure.Status.Initialization.Provisioned, !ptr.Deref(m.Cluster.Status.Initialization.InfrastructureProvisioned, false):
		return phase.Wait(onEvent, infrastructureNotReady, "waiting for StackitCluster %s to be provisioned", m.infrastructure.Name)
	}
	return phase.Next()
}

func (m *machinePass) zone() string {
	return cmp.Or(m.Machine.Spec.FailureDomain, m.Object.Spec.AvailabilityZone)
}

func (m *machinePass) checkZone(context.Context) phase.Outcome {
	var zones []string
	for _, domain := range m.infrastructure.Status.FailureDomains {
		zones = append(zones, domain.Name)
	}
	if m.hasRun() || m.zone() == "" || len(zones) == 0 || slices.Contains(zones, m.zone()) {
		return phase.Next()
	}
	return phase.Stuck(invalidFailureDomain, "the zone %s is not one of %s", m.zone(), strings.Join(zones, ", "))
}

func (m *machinePass) readBootstrapData(ctx context.Context) phase.Outcome {
	var err error
	if !m.hasRun() {
		m.userData, err = machine.BootstrapData(ctx, m.Live, m.Machine)
	}
	switch {
	case err == nil:
		return phase.Done(phase.Available)
	case errors.Is(err, machine.ErrBootstrapUnnamed):
		return phase.Wait(onEvent, bootstrapSecretMissing, "%v", err)
	case errors.Is(err, machine.ErrBootstrapNotFound):
		return phase.Wait(onEvent, bootstrapSecretNotFound, "%v", err)
	case errors.Is(err, machine.ErrBootstrapEmpty):
		return phase.Stuck(bootstrapDataInvalid, "%w", err)
	default:
		return phase.Fail(bootstrapSecretError, err)
	}
}

// admitBastion does not wait for the group: its arrival in the cluster's status wakes the machine.
func (m *machinePass) admitBastion(ctx context.Context) phase.Outcome {
	bastion := m.infrastructure.Status.Bastion
	group := bastion.NodeSecurityGroupID
	if !m.infrastructure.Spec.Bastion.Enabled || bastion.Outdated || group == "" || m.server.InGroup(group) {
		return phase.Next()
	}
	return phase.Check(bastionSSHAccessError, m.cloud.AttachSecurityGroup(ctx, m.server.ID, group))
}

// poolIsOurs reports whether the StackitCluster controller keeps a pool of targets for this cluster.
func (m *machinePass) poolIsOurs() bool {
	cluster := m.infrastructure
	return cluster.Spec.APIServerLoadBalancer.Enabled && cluster.DeletionTimestamp.IsZero() && !owner.ExternallyManaged(cluster)
}

func (m *machinePass) isTarget() bool {
	return slices.Contains(m.infrastructure.Status.APIServerTargets, m.Object.Name)
}

func (m *machinePass) awaitTarget(context.Context) phase.Outcome {
	if !machine.InControlPlane(m.Machine) || !m.poolIsOurs() || m.isTarget() {
		return phase.Next()
	}
	if trouble := poolTrouble(m.infrastructure); trouble != "" {
		return phase.Wait(onEvent, loadBalancerTargetError, "cannot join the load balancer: %s", trouble)
	}
	return phase.Wait(onEvent, waitingForTarget, "waiting to be added to the load balancer")
}

// awaitTargetRemoval keeps the server until it gets no more traffic, unless nobody is there to see to that.
func (m *machinePass) awaitTargetRemoval(context.Context) phase.Outcome {
	if !m.isTarget() || !m.poolIsOurs() || m.Cluster == nil || owner.PauseCause(m.Cluster, m.infrastructure) != "" {
		return phase.Next()
	}
	if trouble := poolTrouble(m.infrastructure); trouble != "" {
		return phase.Wait(onEvent, phase.Deleting, "cannot leave the load balancer: %s", trouble)
	}
	return phase.Wait(onEvent, phase.Deleting, "waiting to be removed from the load balancer")
}

// poolTrouble says what keeps a cluster from updating its targets, or returns "".
func poolTrouble(cluster *infrav1.StackitCluster) string {
	for _, kind := range []string{phase.CredentialsReady, networkReady, loadBalancerReady} {
		if c := meta.FindStatusCondition(cluster.Status.Conditions, kind); c != nil && c.Status == metav1.ConditionFalse {
			return c.Message
		}
	}
	return ""
}
