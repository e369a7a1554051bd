package controller

import (
	"cmp"
	"context"
	"net/netip"
	"slices"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/machine"
	"github.com/seatrial/seatrial/operator/internal/names"
	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

// reconcileTargets is the pool's only writer, because an update replaces all of it and carries no version.
// Machines learn from status.apiServerTargets when they are in or out.
func (c *clusterPass) reconcileTargets(ctx context.Context) phase.Outcome {
	if c.balancer == nil {
		return phase.Next()
	}
	targets, members, err := c.wantedTargets(ctx, c.Client)
	if err == nil && !sameTargets(targets, c.balancer.Targets) {
		// A stale cache must not take an API server out of service.
		targets, members, err = c.wantedTargets(ctx, c.Live)
		if err == nil && !sameTargets(targets, c.balancer.Targets) {
			err = c.cloud.SetTargets(ctx, *c.balancer, targets)
		}
	}
	if err != nil {
		return phase.Fail(loadBalancerTargetError, err).AndContinue()
	}
	c.Object.Status.APIServerTargets = members
	return phase.Next()
}

// wantedTargets returns the whole pool, and the names of the StackitMachines in it.
func (c *clusterPass) wantedTargets(ctx context.Context, reader client.Reader) (targets []project.Target, members []string, _ error) {
	machines, err := machine.Siblings[*infrav1.StackitMachine](ctx, reader, c.Object, &infrav1.StackitMachineList{})
	if err != nil {
		return nil, nil, err
	}
	owners, err := machine.Siblings[*clusterv1.Machine](ctx, reader, c.Object, &clusterv1.MachineList{})
	if err != nil {
		return nil, nil, err
	}
	controlPlane := map[string]bool{}
	for _, m := range owners {
		controlPlane[m.Name] = machine.IsControlPlane(m)
	}
	for _, m := range machines {
		name := owner.Name(m, "Machine")
		if !controlPlane[name] {
			continue
		}
		target := targetFor(m, names.Fit(name, maxName), c.balancer.Targets)
		if target.IP != "" && !slices.ContainsFunc(targets, func(t project.Target) bool { return t.IP == target.IP }) {
			targets, members = append(targets, target), append(members, m.Name)
		}
	}
	if len(targets) == 0 {
		targets = placeholder(c.prefixes)
	}
	return targets, members, nil
}

// targetFor returns a control plane machine's target, which has no IP if it should get no traffic.
func targetFor(m *infrav1.StackitMachine, name string, current []project.Target) project.Target {
	switch {
	case !m.DeletionTimestamp.IsZero() || m.Spec.ProviderID == "":
	case m.Status.InstanceState == "":
		// A move drops the status. Until it is back, the pool knows best.
		if i := slices.IndexFunc(current, func(t project.Target) bool { return t.Name == name }); i >= 0 {
			return current[i]
		}
	case len(m.Status.Addresses) > 0:
		return project.Target{Name: name, IP: m.Status.Addresses[0].Address}
	}
	return project.Target{}
}

func sameTargets(a, b []project.Target) bool {
	byIP := func(x, y project.Target) int { return cmp.Compare(x.IP, y.IP) }
	return slices.Equal(slices.SortedFunc(slices.Values(a), byIP), slices.SortedFunc(slices.Values(b), byIP))
}

// placeholder fills a pool that has no machine, as the cloud refuses an empty one.
// It is the tenth address of the first prefix that has one.
func placeholder(prefixes []string) []project.Target {
	target := project.Target{Name: "capi-bootstrap-placeholder", IP: "10.0.0.1"}
	for _, text := range prefixes {
		prefix, err := netip.ParsePrefix(text)
		if err != nil || !prefix.Addr().Is4() {
			continue
		}
		address := prefix.Masked().Addr()
		for range 10 {
			address = address.Next()
		}
		if prefix.Contains(address) {
			target.IP = address.String()
			break
		}
	}
	return []project.Target{target}
}
