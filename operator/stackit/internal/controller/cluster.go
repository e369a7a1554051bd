package controller

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/operator/internal/cloud"
	"github.com/seatrial/seatrial/operator/internal/credentials"
	"github.com/seatrial/seatrial/operator/internal/machine"
	"github.com/seatrial/seatrial/operator/internal/phase"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

// clusterPass is one reconcile of a StackitCluster.
type clusterPass struct {
	*phase.Pass[*infrav1.StackitCluster]
	connection
	guard *credentials.Guard

	// Earlier phases leave these for later ones.
	prefixes []string
	balancer *project.LoadBalancer
}

func (c *clusterPass) plan() phase.Plan {
	c.pending().Recall()
	return phase.Plan{
		Reconcile: []phase.Phase{
			{Condition: phase.CredentialsReady, Run: c.connect},
			{Condition: networkReady, Run: c.checkNetwork},
			{Run: c.readFailureDomains},
			{Run: c.AddFinalizer},
			{Condition: phase.CredentialsReady, Run: c.holdSecret},
			{Condition: loadBalancerReady, Run: c.reconcileLoadBalancer},
			{Condition: loadBalancerReady, Run: c.reconcileTargets},
			{Condition: bastionReady, Run: c.reconcileBastion},
		},
		Delete: []phase.Phase{
			{Run: c.waitForMachines},
			{Condition: phase.CredentialsReady, Run: c.connect},
			{Condition: loadBalancerReady, Run: c.deleteLoadBalancer},
			{Condition: bastionReady, Run: c.deleteBastion},
		},
		Release: func(ctx context.Context) error { return c.guard.Release(ctx, c.Object, secretOf(c.Object)) },
	}
}

func (c *clusterPass) connect(ctx context.Context) phase.Outcome {
	return c.open(ctx, c.Live, c.Object)
}

func (c *clusterPass) holdSecret(ctx context.Context) phase.Outcome {
	return c.guard.Hold(ctx, c.Object, c.secret)
}

func (c *clusterPass) waitForMachines(ctx context.Context) phase.Outcome {
	return machine.WaitUntilGone(ctx, c.Live, c.Object, &infrav1.StackitMachineList{})
}

func (c *clusterPass) checkNetwork(ctx context.Context) phase.Outcome {
	id := cloudID(c.Object.Spec.Network.ID)
	prefixes, err := c.cloud.NetworkPrefixes(ctx, id)
	switch {
	case cloud.Is(err, cloud.NotFound):
		return phase.Fail(networkNotFound, fmt.Errorf("network %s: %w", id, err))
	case err != nil:
		return phase.Fail(networkError, err)
	}
	c.prefixes = prefixes
	return phase.Done(phase.Available)
}

// readFailureDomains asks once: a list that changed under a control plane would reshuffle it.
func (c *clusterPass) readFailureDomains(ctx context.Context) phase.Outcome {
	status := &c.Object.Status
	if len(status.FailureDomains) > 0 {
		return phase.Next()
	}
	zones, err := c.cloud.Zones(ctx)
	for _, zone := range zones {
		status.FailureDomains = append(status.FailureDomains, clusterv1.FailureDomain{
			Name: zone,
			// The metro zone spans the others, so it does not fail apart from them.
			ControlPlane: new(!strings.HasSuffix(zone, "-m")),
			Attributes:   map[string]string{"region": c.Object.Spec.Region},
		})
	}
	return phase.Check(failureDomainsError, err)
}

// knownOff reports whether a feature that is off is known to have left nothing behind,
// because the spec has never been edited or a pass has checked since it last was.
func (c *clusterPass) knownOff(condition string) bool {
	last := meta.FindStatusCondition(c.Object.Status.Conditions, condition)
	if last == nil {
		return c.Object.Generation == 1
	}
	return last.Reason == skipped && last.ObservedGeneration == c.Object.Generation
}

func (c *clusterPass) pending() pendingCreates {
	return pendingCreates{Object: c.Object, Entries: &c.Object.Status.PendingCreates, Pass: c.Pass}
}
