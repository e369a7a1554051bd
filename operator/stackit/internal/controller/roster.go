package controller

import (
	"context"
	"slices"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/machine"
	"github.com/seatrial/seatrial/operator/internal/names"
	"github.com/seatrial/seatrial/operator/internal/owner"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

// roster is what a cluster's Machines and StackitMachines say about its pool.
type roster struct {
	// targets should get traffic, and members names their StackitMachines.
	targets []project.Target
	members []string
	// The objects settle whether these belong in the pool, one way or the other. Targets
	// are known by their name, and servers by the value of their label for the machine.
	settledTargets, settledServers map[string]bool
}

// readRoster pairs the two kinds by the Machine's reference, which a restore keeps, unlike the owner reference.
func (c *clusterPass) readRoster(ctx context.Context, reader client.Reader) (roster, error) {
	r := roster{settledTargets: map[string]bool{}, settledServers: map[string]bool{}}
	machines, err := machine.Siblings[*clusterv1.Machine](ctx, reader, c.Object, &clusterv1.MachineList{})
	if err != nil {
		return r, err
	}
	servers, err := machine.Members[*infrav1.StackitMachine](ctx, reader, c.Object, &infrav1.StackitMachineList{})
	if err != nil {
		return r, err
	}
	byName := map[string]*infrav1.StackitMachine{}
	for _, server := range servers {
		byName[server.Name] = server
		if !server.DeletionTimestamp.IsZero() {
			r.settle(owner.Name(server, "Machine"), server.Name)
		}
	}
	for _, m := range machines {
		name := m.Spec.InfrastructureRef.Name
		server := byName[name]
		switch {
		case !machine.InControlPlane(m), server != nil && !server.DeletionTimestamp.IsZero():
			r.settle(m.Name, name)
		case server != nil && server.Spec.ProviderID != "":
			r.admit(m.Name, server, c.balancer.Targets)
		}
	}
	return r, nil
}

// admit adds the target of a control plane machine whose server has run.
func (r *roster) admit(machineName string, server *infrav1.StackitMachine, current []project.Target) {
	target := project.Target{Name: names.Fit(machineName, maxName)}
	if server.Status.InstanceState == "" {
		// A move or a restore drops the status. Until it is back, the pool knows best.
		i := slices.IndexFunc(current, func(t project.Target) bool { return t.Name == target.Name })
		if i < 0 {
			return
		}
		target = current[i]
	} else if len(server.Status.Addresses) > 0 {
		target.IP = server.Status.Addresses[0].Address
	}
	r.settle(machineName, server.Name)
	if target.IP != "" && !r.hasIP(target.IP) {
		r.targets = append(r.targets, target)
		r.members = append(r.members, server.Name)
	}
}

func (r *roster) settle(machineName, stackitMachineName string) {
	r.settledTargets[names.Fit(machineName, maxName)] = true
	r.settledServers[names.Shorten(stackitMachineName, maxName)] = true
}

func (r *roster) hasIP(ip string) bool {
	return slices.ContainsFunc(r.targets, func(t project.Target) bool { return t.IP == ip })
}
