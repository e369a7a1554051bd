package controller

import (
	"context"

	"github.com/seatrial/seatrial/operator/internal/cloud"
	"github.com/seatrial/seatrial/operator/internal/machine"
	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
)

// templatePass is one reconcile of a StackitMachineTemplate.
type templatePass struct {
	*phase.Pass[*infrav1.StackitMachineTemplate]
	connection

	infrastructure *infrav1.StackitCluster
}

func (t *templatePass) plan() phase.Plan {
	if machine.CapacityIsCurrent(t.Object, t.Object.Status.Capacity) {
		return phase.Plan{}
	}
	return phase.Plan{Reconcile: []phase.Phase{
		{Run: t.findInfrastructure},
		{Condition: phase.CredentialsReady, Run: t.connect},
		{Run: t.readCapacity},
	}}
}

func (t *templatePass) findInfrastructure(ctx context.Context) phase.Outcome {
	var err error
	t.infrastructure, err = owner.Find[infrav1.StackitCluster](ctx, t.Client, t.Cluster.Namespace, t.Cluster.Spec.InfrastructureRef.Name)
	if err == nil && t.infrastructure == nil {
		return phase.Wait(onEvent, infrastructureNotReady, "waiting for the cluster's StackitCluster, which has the project and the credentials")
	}
	return phase.Check(infrastructureNotReady, err)
}

func (t *templatePass) connect(ctx context.Context) phase.Outcome {
	return t.open(ctx, t.Live, t.infrastructure)
}

func (t *templatePass) readCapacity(ctx context.Context) phase.Outcome {
	name := string(t.Object.Spec.Template.Spec.MachineType)
	found, err := t.cloud.MachineType(ctx, name)
	switch {
	case cloud.Is(err, cloud.NotFound):
		return phase.Stuck(machineTypeNotFound, "the region %s has no machine type %s", t.infrastructure.Spec.Region, name)
	case err != nil:
		return phase.Fail(machineTypeError, err)
	}
	t.Object.Status.Capacity = machine.Size{CPUs: found.CPUs, MemoryMiB: found.MemoryMiB}.Capacity()
	return phase.Next()
}
